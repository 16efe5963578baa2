### French. Model-written, and not reviewed by a native speaker. `en.ftl` says where each message stands.

## Numbers, dates and punctuation

decimal-mark = ,
quote-open = «{"\u00A0"}
quote-close = {"\u00A0"}»
inner-quote-open = “
inner-quote-close = ”
date = { $day } { $month-name } { $year }
month-names = janvier, février, mars, avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre
list-end = { $first } et { $last }
list-middle = { $first }, { $last }

## What is numbered or boxed

section = Section
equation = Équation
figure = Figure
table = Tableau
listing = Code
item = Point
theorem = Théorème
lemma = Lemme
corollary = Corollaire
proposition = Proposition
conjecture = Conjecture
definition = Définition
example = Exemple
exercise = Exercice
algorithm = Algorithme
remark = Remarque
proof = Démonstration
solution = Solution
note = Note
tip = Astuce
important = Important
warning = Avertissement
caution = Attention
in-other-lesson = { $reference } de { $lesson }

## In a lesson

references = Références
for-the-instructor = Pour l’enseignant
instructor-only = Réservé à l’enseignant
code = Code
code-not-run = Ce code n’a pas été exécuté : ses résultats manquent.
value-not-run = non exécuté
image = Image
missing-image = Image manquante { $name } { $alt }
sliders-on-paper = Affiché pour { $settings }, ce que vous pouvez modifier sur la page web.
course-notes = Notes de cours
handout = Polycopié
go-to-course = Aller à { $course }

## Pages

page-instructor-edition = Édition de l’enseignant
page-draft = Brouillon
page-lessons = Leçons
page-slides = Diapositives
page-book = Tout le cours en un seul PDF
page-skip = Aller au texte
page-other-formats = Autres formats
page-search = Rechercher
page-switch-theme = Basculer entre clair et sombre
page-contents = Sommaire
page-footnotes = Notes de bas de page
page-back-to-text = Retour au texte
page-neighbours = Leçons précédente et suivante
page-previous = Précédent
page-next = Suivant
page-not-found = Page introuvable
page-nothing-here = Il n’y a rien à cette adresse. La leçon a peut-être été déplacée, ou n’est pas encore publiée.
page-course = Cours
page-overview = Vue d’ensemble
page-keyboard-help = Aide du clavier
page-back = Reculer
page-forward = Avancer
page-keys = Touches
page-key-space = Espace
page-key-page-down = Page suiv.
page-key-page-up = Page préc.
page-key-home = Début
page-key-end = Fin
page-key-enter = Entrée
page-key-escape = Échap
page-key-number = Un numéro
page-whole-slide = Une diapositive entière, sans ses pauses
page-first-or-last = Première ou dernière diapositive
page-go-to-slide = Aller à cette diapositive
page-full-screen = Plein écran
page-blank-screen = Écran vide
page-speaker-window = Fenêtre de l’orateur
page-light-or-dark = Clair ou sombre
page-this-help = Cette aide
page-letter-shortcuts = Lettres, chiffres et signes servent de raccourcis
page-close = Fermer
page-for-the-speaker = Pour l’orateur
page-restart = Recommencer
page-notes = Notes

## Scripts

script-search-course = Rechercher dans le cours
script-no-index = L’index de recherche n’a pas pu être chargé.
script-no-results = Aucun résultat
script-results = { $plural ->
    [one] { $count } résultat
   *[other] { $count } résultats
}
script-best-results = Les { $shown } meilleurs résultats sur { $count }
script-output = Toute la sortie
script-elided = ⋯ Afficher les lignes omises ({ $count })
script-next-step = Étape suivante
script-next-slide = Diapositive suivante
script-end = C’est la fin du diaporama.
script-position = Diapositive { $number }
script-position-with-steps = Diapositive { $number }, encore { $count } à dévoiler
script-piece = { $number } sur { $count }
script-continued = (suite)
script-no-notes = Pas de notes pour cette diapositive.
