### Every word that a reader sees or hears, in Fluent (https://projectfluent.org).
###
### Each message here is a variant of `language::Word`. The other languages must have each one that holds a word,
### with the same slots; one made only of slots and signs is theirs too unless they give their own.

## Numbers, dates and punctuation

# With a decimal comma, the numbers in a list or an interval are parted by semicolons.
decimal-mark = {"."}
quote-open = “
quote-close = ”
inner-quote-open = ‘
inner-quote-close = ’
# A lesson's `date:`, if it is written as 2027-02-01. The slots are $written, $year, $month, $month-name and $day.
date = { $written }
month-names = January, February, March, April, May, June, July, August, September, October, November, December
# The end of a list in words, and any earlier join.
list-end = { $first } and { $last }
list-middle = { $first }, { $last }

## What is numbered or boxed

# A message such as `figure-reference`, if there is one, names the thing where the text refers to it.
section = Section
equation = Equation
figure = Figure
table = Table
listing = Listing
item = Item
theorem = Theorem
lemma = Lemma
corollary = Corollary
proposition = Proposition
conjecture = Conjecture
definition = Definition
example = Example
exercise = Exercise
algorithm = Algorithm
remark = Remark
proof = Proof
solution = Solution
note = Note
tip = Tip
important = Important
warning = Warning
caution = Caution
numbered = { $name } { $number }
in-other-lesson = { $reference } of { $lesson }

## In a lesson

references = References
for-the-instructor = For the instructor
instructor-only = Instructor only
code = Code
code-not-run = This code was not run, so its results are missing.
value-not-run = not run
image = Image
missing-image = Missing image { $name } { $alt }
sliders-on-paper = Shown at { $settings }, which you can change on the web page.
course-notes = Course notes
handout = Handout
go-to-course = Go to { $course }

## Pages

# Templates have these as `words`: `page-not-found` is `words.not_found`.
page-instructor-edition = Instructor edition
page-draft = Draft
page-lessons = Lessons
page-slides = Slides
page-book = The whole course as one PDF
page-skip = Skip to the text
page-other-formats = Other formats
page-search = Search
page-switch-theme = Switch between light and dark
page-contents = Contents
page-footnotes = Footnotes
page-back-to-text = Back to the text
page-neighbours = Previous and next lesson
page-previous = Previous
page-next = Next
page-not-found = Page not found
page-nothing-here = There is nothing at this address. The lesson may have moved, or may not be published yet.
page-course = Course
page-overview = Overview
page-keyboard-help = Keyboard help
page-back = Back
page-forward = Forward
page-keys = Keys
page-key-space = Space
page-key-page-down = Page Down
page-key-page-up = Page Up
page-key-home = Home
page-key-end = End
page-key-enter = Enter
page-key-escape = Esc
page-key-number = A number
page-whole-slide = A whole slide, past its pauses
page-first-or-last = First or last slide
page-go-to-slide = Go to that slide
page-full-screen = Full screen
page-blank-screen = Blank screen
page-speaker-window = Speaker window
page-light-or-dark = Light or dark
page-this-help = This help
page-letter-shortcuts = Letters, digits and signs act as shortcuts
page-close = Close
page-for-the-speaker = For the speaker
page-restart = Restart
page-notes = Notes

## Scripts

# A script asks for `script-next-step` as `phrase("next-step")`. Where it gives a $count, $plural is that number's category.
script-close = { page-close }
script-search = { page-search }
script-search-course = Search the course
script-no-index = The search index could not be loaded.
script-no-results = No results
script-results = { $plural ->
    [one] { $count } result
   *[other] { $count } results
}
script-best-results = The best { $shown } of { $count } results
script-output = The whole output
script-elided = ⋯ Show the lines left out here ({ $count })
script-next-step = Next step
script-next-slide = Next slide
script-end = This is the end of the deck.
script-position = Slide { $number }
script-position-with-steps = Slide { $number }, { $count } more to reveal
script-piece = { $number } of { $count }
script-continued = (continued)
script-no-notes = No notes for this slide.
