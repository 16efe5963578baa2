title: Bayesian statistics

# Release dates are days in this zone, whichever computer builds the course.
timezone: Etc/GMT+12

# The order of the lessons. Any that are not listed follow, by name.
lessons:
  - proportion.md
  - mean.md

# Any front-matter key here is the default for every lesson. For PDF and Word handouts too:
# format: [html, revealjs, pdf, docx]
