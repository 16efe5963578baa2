# Lints every R file. Those in src/chunks run as one program, so none is checked for names that it lacks.
files <- system2("git", c("ls-files", "'*.R'"), stdout = TRUE)
linters <- lintr::linters_with_defaults(line_length_linter = lintr::line_length_linter(120), object_usage_linter = NULL)
lints <- unlist(lapply(files, lintr::lint, linters = linters), recursive = FALSE)
invisible(lapply(lints, print))
quit(status = as.integer(length(lints) > 0))
