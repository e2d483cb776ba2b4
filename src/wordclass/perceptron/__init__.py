"""The averaged perceptron: feature templates, learner and decoders."""
