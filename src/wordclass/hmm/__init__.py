"""Hidden Markov models: counts, smoothing and Viterbi."""
