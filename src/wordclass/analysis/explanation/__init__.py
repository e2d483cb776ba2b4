"""Why each word got its tag."""
