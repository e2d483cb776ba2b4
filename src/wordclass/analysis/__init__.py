"""Why a tag won and where a model fails: explanations, evaluation, and their pictures."""
