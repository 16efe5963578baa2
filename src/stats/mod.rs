//! Distributions, conjugate updates, quadrature and sampling. Knows nothing of documents.
