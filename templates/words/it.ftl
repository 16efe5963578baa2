### Italian. Model-written, and not reviewed by a native speaker. `en.ftl` says where each message stands.

## Numbers, dates and punctuation

decimal-mark = ,
quote-open = «
quote-close = »
inner-quote-open = “
inner-quote-close = ”
date = { $day } { $month-name } { $year }
month-names = gennaio, febbraio, marzo, aprile, maggio, giugno, luglio, agosto, settembre, ottobre, novembre, dicembre
list-end = { $first } e { $last }
list-middle = { $first }, { $last }

## What is numbered or boxed

section = Sezione
equation = Equazione
figure = Figura
table = Tabella
listing = Listato
item = Punto
theorem = Teorema
lemma = Lemma
corollary = Corollario
proposition = Proposizione
conjecture = Congettura
definition = Definizione
example = Esempio
exercise = Esercizio
algorithm = Algoritmo
remark = Osservazione
proof = Dimostrazione
solution = Soluzione
note = Nota
tip = Suggerimento
important = Importante
warning = Avvertenza
caution = Attenzione
in-other-lesson = { $reference } di { $lesson }

## In a lesson

references = Bibliografia
for-the-instructor = Per il docente
instructor-only = Solo per il docente
code = Codice
code-not-run = Questo codice non è stato eseguito, quindi mancano i suoi risultati.
value-not-run = non eseguito
image = Immagine
missing-image = Immagine mancante { $name } { $alt }
sliders-on-paper = Mostrato con { $settings }, modificabile nella pagina web.
course-notes = Dispense del corso
handout = Dispensa
go-to-course = Vai a { $course }

## Pages

page-instructor-edition = Edizione del docente
page-draft = Bozza
page-lessons = Lezioni
page-slides = Diapositive
page-book = Tutto il corso in un solo PDF
page-skip = Vai al testo
page-other-formats = Altri formati
page-search = Cerca
page-switch-theme = Passa da chiaro a scuro e viceversa
page-contents = Indice
page-footnotes = Note a piè di pagina
page-back-to-text = Torna al testo
page-neighbours = Lezione precedente e successiva
page-previous = Precedente
page-next = Successiva
page-not-found = Pagina non trovata
page-nothing-here = A questo indirizzo non c’è nulla. La lezione potrebbe essere stata spostata o non essere ancora pubblicata.
page-course = Corso
page-overview = Panoramica
page-keyboard-help = Guida alla tastiera
page-back = Indietro
page-forward = Avanti
page-keys = Tasti
page-key-space = Spazio
page-key-page-down = Pag giù
page-key-page-up = Pag su
page-key-home = Inizio
page-key-end = Fine
page-key-enter = Invio
page-key-escape = Esc
page-key-number = Un numero
page-whole-slide = Un’intera diapositiva, senza le pause
page-first-or-last = Prima o ultima diapositiva
page-go-to-slide = Vai a quella diapositiva
page-full-screen = Schermo intero
page-blank-screen = Schermo vuoto
page-speaker-window = Finestra del relatore
page-light-or-dark = Chiaro o scuro
page-this-help = Questa guida
page-letter-shortcuts = Lettere, cifre e segni fanno da scorciatoie
page-close = Chiudi
page-for-the-speaker = Per il relatore
page-restart = Riavvia
page-notes = Note

## Scripts

script-search-course = Cerca nel corso
script-no-index = Impossibile caricare l’indice di ricerca.
script-no-results = Nessun risultato
script-results = { $plural ->
    [one] { $count } risultato
   *[other] { $count } risultati
}
script-best-results = I migliori { $shown } risultati su { $count }
script-output = Tutto l’output
script-elided = ⋯ Mostra le righe omesse ({ $count })
script-next-step = Passo successivo
script-next-slide = Diapositiva successiva
script-end = La presentazione è finita.
script-position = Diapositiva { $number }
script-position-with-steps = Diapositiva { $number }, ancora { $count } da mostrare
script-piece = { $number } di { $count }
script-continued = (continua)
script-no-notes = Nessuna nota per questa diapositiva.
