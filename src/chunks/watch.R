# Notes which requests read a variable that a guarded request set, such as a solution's answer.

# Turns a variable into an active binding that knows which request set it last.
watch_variable <- function(name, origin) {
  force(origin)
  value <- get(name, envir = globalenv())
  rm(list = name, envir = globalenv())
  makeActiveBinding(name, function(new) {
    if (!missing(new)) {
      value <<- new
      origin <<- if (is_guarded(state$at)) state$at else NA
    } else if (!is.na(origin) && origin != state$at) {
      shadows <- !is.function(value) && exists(name, parent.env(globalenv()), mode = "function")
      state$uses <- union(state$uses, paste(state$at, origin, shadows, name))
    }
    value
  }, globalenv())
}

is_guarded <- function(request) isTRUE(unlist(job$guarded)[request])

plain_variables <- function() {
  names <- setdiff(ls(globalenv(), all.names = TRUE), ".Random.seed")
  mget(Filter(function(name) !bindingIsActive(name, globalenv()), names), envir = globalenv())
}

# Called between two requests.
watch_boundary <- function(finished) {
  if (is_guarded(finished)) {
    now <- plain_variables()
    for (name in names(now)) {
      if (!identical(now[name], state$before[name])) watch_variable(name, finished)
    }
  }
  state$before <- if (is_guarded(finished + 1L)) plain_variables()
}
