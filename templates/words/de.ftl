### German. Model-written, and not reviewed by a native speaker. `en.ftl` says where each message stands.

## Numbers, dates and punctuation

decimal-mark = ,
quote-open = „
quote-close = “
inner-quote-open = ‚
inner-quote-close = ‘
date = { $day }. { $month-name } { $year }
month-names = Januar, Februar, März, April, Mai, Juni, Juli, August, September, Oktober, November, Dezember
list-end = { $first } und { $last }
list-middle = { $first }, { $last }

## What is numbered or boxed

section = Abschnitt
equation = Gleichung
figure = Abbildung
table = Tabelle
listing = Quelltext
item = Punkt
theorem = Satz
lemma = Lemma
corollary = Korollar
proposition = Proposition
conjecture = Vermutung
definition = Definition
example = Beispiel
exercise = Aufgabe
algorithm = Algorithmus
remark = Bemerkung
proof = Beweis
solution = Lösung
note = Hinweis
tip = Tipp
important = Wichtig
warning = Warnung
caution = Vorsicht
in-other-lesson = { $reference } in { $lesson }

## In a lesson

references = Literatur
for-the-instructor = Für Lehrende
instructor-only = Nur für Lehrende
code = Code
code-not-run = Dieser Code wurde nicht ausgeführt, daher fehlen seine Ergebnisse.
value-not-run = nicht ausgeführt
image = Bild
missing-image = Fehlendes Bild { $name } { $alt }
sliders-on-paper = Dargestellt für { $settings }; auf der Webseite lässt sich das ändern.
course-notes = Vorlesungsskript
handout = Skript
go-to-course = Zu { $course }

## Pages

page-instructor-edition = Ausgabe für Lehrende
page-draft = Entwurf
page-lessons = Lektionen
page-slides = Folien
page-book = Der ganze Kurs als ein PDF
page-skip = Zum Text springen
page-other-formats = Andere Formate
page-search = Suche
page-switch-theme = Zwischen hell und dunkel wechseln
page-contents = Inhalt
page-footnotes = Fußnoten
page-back-to-text = Zurück zum Text
page-neighbours = Vorige und nächste Lektion
page-previous = Zurück
page-next = Weiter
page-not-found = Seite nicht gefunden
page-nothing-here = Unter dieser Adresse gibt es nichts. Die Lektion wurde vielleicht verschoben oder ist noch nicht veröffentlicht.
page-course = Kurs
page-overview = Übersicht
page-keyboard-help = Tastaturhilfe
page-back = Zurück
page-forward = Weiter
page-keys = Tasten
page-key-space = Leertaste
page-key-page-down = Bild ab
page-key-page-up = Bild auf
page-key-home = Pos1
page-key-end = Ende
page-key-enter = Eingabe
page-key-escape = Esc
page-key-number = Eine Zahl
page-whole-slide = Eine ganze Folie, über ihre Pausen hinweg
page-first-or-last = Erste oder letzte Folie
page-go-to-slide = Zu dieser Folie
page-full-screen = Vollbild
page-blank-screen = Leerer Bildschirm
page-speaker-window = Referentenansicht
page-light-or-dark = Hell oder dunkel
page-this-help = Diese Hilfe
page-letter-shortcuts = Buchstaben, Ziffern und Zeichen dienen als Tastenkürzel
page-close = Schließen
page-for-the-speaker = Für Vortragende
page-restart = Neu starten
page-notes = Notizen

## Scripts

script-search-course = Im Kurs suchen
script-no-index = Der Suchindex konnte nicht geladen werden.
script-no-results = Keine Treffer
script-results = { $count } Treffer
script-best-results = Die besten { $shown } von { $count } Treffern
script-output = Die ganze Ausgabe
script-elided = ⋯ Ausgelassene Zeilen zeigen ({ $count })
script-next-step = Nächster Schritt
script-next-slide = Nächste Folie
script-end = Das ist die letzte Folie.
script-position = Folie { $number }
script-position-with-steps = Folie { $number }, noch { $count } aufzudecken
script-piece = { $number } von { $count }
script-continued = (Fortsetzung)
script-no-notes = Keine Notizen zu dieser Folie.
