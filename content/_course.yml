title: Bayesian inference
format: [html, revealjs, pdf, docx]
bibliography: references.bib
macros: _macros.tex

lessons:
  - part: Foundations
    lessons: [bayes-theorem.md, proportions.md, likelihood.md]
  - part: One unknown
    lessons: [normal-mean.md, counts.md, conjugacy.md, summaries.md]
  - part: Priors and predictions
    lessons: [priors.md, skeptical-priors.md, prediction.md]
  - part: Several unknowns
    lessons: [two-unknowns.md, mcmc.md, hierarchical.md, trials.md, regression.md]
  - part: Further models
    lessons: [varying-slopes.md, survival.md, comparing.md]
