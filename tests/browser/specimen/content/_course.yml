title: Specimen course
bibliography: works.bib
