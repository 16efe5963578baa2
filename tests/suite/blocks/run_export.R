# Given the folder of an exported model, prints the share of draws in which each quantity in
# asked.tsv is at most its limit, with that share's error. It runs JAGS, or reads Stan's draws.
inside <- function(name) file.path(commandArgs(TRUE)[1], name)
asked <- read.delim(inside("asked.tsv"), header = FALSE, col.names = c("entry", "limit"))

read_dump <- function(name) {
  is_there <- file.exists(inside(name)) && file.size(inside(name)) > 0
  if (is_there) rjags::read.jagsdata(inside(name)) else list()
}

if (file.exists(inside("model.jags"))) {
  start <- function(chain) c(read_dump("inits.R"), .RNG.name = "base::Mersenne-Twister", .RNG.seed = chain)
  model <- rjags::jags.model(inside("model.jags"), read_dump("data.R"), lapply(1:4, start), n.chains = 4, quiet = TRUE)
  update(model, 1000, progress.bar = "none")
  chains <- rjags::coda.samples(model, unique(sub("\\[.*", "", asked$entry)), 5000, progress.bar = "none")
} else {
  chains <- lapply(Sys.glob(inside("draws*.csv")), read.csv, comment.char = "#")
  asked$entry <- gsub("[[,]", ".", sub("]", "", asked$entry, fixed = TRUE))
}

for (row in seq_len(nrow(asked))) {
  entry <- asked$entry[row]
  # JAGS leaves the subscript off a vector of one entry.
  column <- if (entry %in% colnames(chains[[1]])) entry else sub("[1]", "", entry, fixed = TRUE)
  shares <- function(chain) colMeans(matrix(chain[, column] <= asked$limit[row], ncol = 5))
  batches <- unlist(lapply(chains, shares))
  cat(mean(batches), sd(batches) / sqrt(length(batches)), "\n")
}
