### Spanish. Model-written, and not reviewed by a native speaker. `en.ftl` says where each message stands.

## Numbers, dates and punctuation

decimal-mark = ,
quote-open = «
quote-close = »
inner-quote-open = “
inner-quote-close = ”
date = { $day } de { $month-name } de { $year }
month-names = enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre, octubre, noviembre, diciembre
list-end = { $first } y { $last }
list-middle = { $first }, { $last }

## What is numbered or boxed

section = Sección
equation = Ecuación
figure = Figura
table = Tabla
listing = Listado
item = Apartado
theorem = Teorema
lemma = Lema
corollary = Corolario
proposition = Proposición
conjecture = Conjetura
definition = Definición
example = Ejemplo
exercise = Ejercicio
algorithm = Algoritmo
remark = Observación
proof = Demostración
solution = Solución
note = Nota
tip = Consejo
important = Importante
warning = Advertencia
caution = Precaución
in-other-lesson = { $reference } de { $lesson }

## In a lesson

references = Referencias
for-the-instructor = Para el docente
instructor-only = Solo para el docente
code = Código
code-not-run = Este código no se ha ejecutado, por lo que faltan sus resultados.
value-not-run = no ejecutado
image = Imagen
missing-image = Falta la imagen { $name } { $alt }
sliders-on-paper = Se muestra con { $settings }, que puedes cambiar en la página web.
course-notes = Apuntes del curso
handout = Apuntes
go-to-course = Ir a { $course }

## Pages

page-instructor-edition = Edición del docente
page-draft = Borrador
page-lessons = Lecciones
page-slides = Diapositivas
page-book = Todo el curso en un solo PDF
page-skip = Saltar al texto
page-other-formats = Otros formatos
page-search = Buscar
page-switch-theme = Cambiar entre claro y oscuro
page-contents = Índice
page-footnotes = Notas al pie
page-back-to-text = Volver al texto
page-neighbours = Lección anterior y siguiente
page-previous = Anterior
page-next = Siguiente
page-not-found = Página no encontrada
page-nothing-here = No hay nada en esta dirección. Puede que la lección se haya movido o que aún no esté publicada.
page-course = Curso
page-overview = Vista general
page-keyboard-help = Ayuda del teclado
page-back = Atrás
page-forward = Adelante
page-keys = Teclas
page-key-space = Espacio
page-key-page-down = Av Pág
page-key-page-up = Re Pág
page-key-home = Inicio
page-key-end = Fin
page-key-enter = Intro
page-key-escape = Esc
page-key-number = Un número
page-whole-slide = Una diapositiva entera, sin sus pausas
page-first-or-last = Primera o última diapositiva
page-go-to-slide = Ir a esa diapositiva
page-full-screen = Pantalla completa
page-blank-screen = Pantalla vacía
page-speaker-window = Ventana del ponente
page-light-or-dark = Claro u oscuro
page-this-help = Esta ayuda
page-letter-shortcuts = Las letras, cifras y signos sirven de atajos
page-close = Cerrar
page-for-the-speaker = Para el ponente
page-restart = Reiniciar
page-notes = Notas

## Scripts

script-search-course = Buscar en el curso
script-no-index = No se ha podido cargar el índice de búsqueda.
script-no-results = Sin resultados
script-results = { $plural ->
    [one] { $count } resultado
   *[other] { $count } resultados
}
script-best-results = Los { $shown } mejores de { $count } resultados
script-output = Toda la salida
script-elided = ⋯ Mostrar las líneas omitidas ({ $count })
script-next-step = Paso siguiente
script-next-slide = Diapositiva siguiente
script-end = Este es el final de la presentación.
script-position = Diapositiva { $number }
script-position-with-steps = Diapositiva { $number }, { $count } más por mostrar
script-piece = { $number } de { $count }
script-continued = (continuación)
script-no-notes = No hay notas para esta diapositiva.
