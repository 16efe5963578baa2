### Portuguese. Model-written, and not reviewed by a native speaker. `en.ftl` says where each message stands.

## Numbers, dates and punctuation

decimal-mark = ,
quote-open = “
quote-close = ”
inner-quote-open = ‘
inner-quote-close = ’
date = { $day } de { $month-name } de { $year }
month-names = janeiro, fevereiro, março, abril, maio, junho, julho, agosto, setembro, outubro, novembro, dezembro
list-end = { $first } e { $last }
list-middle = { $first }, { $last }

## What is numbered or boxed

section = Seção
equation = Equação
figure = Figura
table = Tabela
listing = Listagem
item = Item
theorem = Teorema
lemma = Lema
corollary = Corolário
proposition = Proposição
conjecture = Conjectura
definition = Definição
example = Exemplo
exercise = Exercício
algorithm = Algoritmo
remark = Observação
proof = Demonstração
solution = Solução
note = Nota
tip = Dica
important = Importante
warning = Aviso
caution = Cuidado
in-other-lesson = { $reference } de { $lesson }

## In a lesson

references = Referências
for-the-instructor = Para o docente
instructor-only = Só para o docente
code = Código
code-not-run = Este código não foi executado, por isso faltam os seus resultados.
value-not-run = não executado
image = Imagem
missing-image = Imagem ausente { $name } { $alt }
sliders-on-paper = Mostrado com { $settings }, que pode ser alterado na página web.
course-notes = Notas do curso
handout = Apostila
go-to-course = Ir para { $course }

## Pages

page-instructor-edition = Edição do docente
page-draft = Rascunho
page-lessons = Aulas
page-slides = Slides
page-book = O curso inteiro em um só PDF
page-skip = Ir para o texto
page-other-formats = Outros formatos
page-search = Pesquisar
page-switch-theme = Alternar entre claro e escuro
page-contents = Sumário
page-footnotes = Notas de rodapé
page-back-to-text = Voltar ao texto
page-neighbours = Aula anterior e seguinte
page-previous = Anterior
page-next = Seguinte
page-not-found = Página não encontrada
page-nothing-here = Não há nada neste endereço. A aula pode ter sido movida ou ainda não ter sido publicada.
page-course = Curso
page-overview = Visão geral
page-keyboard-help = Ajuda do teclado
page-back = Voltar
page-forward = Avançar
page-keys = Teclas
page-key-space = Espaço
page-key-page-down = Page Down
page-key-page-up = Page Up
page-key-home = Home
page-key-end = End
page-key-enter = Enter
page-key-escape = Esc
page-key-number = Um número
page-whole-slide = Um slide inteiro, sem as pausas
page-first-or-last = Primeiro ou último slide
page-go-to-slide = Ir para esse slide
page-full-screen = Tela cheia
page-blank-screen = Tela vazia
page-speaker-window = Janela do apresentador
page-light-or-dark = Claro ou escuro
page-this-help = Esta ajuda
page-letter-shortcuts = Letras, algarismos e sinais servem de atalhos
page-close = Fechar
page-for-the-speaker = Para o apresentador
page-restart = Reiniciar
page-notes = Notas

## Scripts

script-search-course = Pesquisar no curso
script-no-index = Não foi possível carregar o índice de pesquisa.
script-no-results = Nenhum resultado
script-results = { $plural ->
    [one] { $count } resultado
   *[other] { $count } resultados
}
script-best-results = Os { $shown } melhores de { $count } resultados
script-output = Toda a saída
script-elided = ⋯ Mostrar as linhas omitidas ({ $count })
script-next-step = Próximo passo
script-next-slide = Próximo slide
script-end = Este é o fim da apresentação.
script-position = Slide { $number }
script-position-with-steps = Slide { $number }, mais { $count } a revelar
script-piece = { $number } de { $count }
script-continued = (continuação)
script-no-notes = Não há notas para este slide.
