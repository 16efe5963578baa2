### Chinese. Model-written, and not reviewed by a native speaker. `en.ftl` says where each message stands.

## Numbers, dates and punctuation

decimal-mark = {"."}
quote-open = “
quote-close = ”
inner-quote-open = ‘
inner-quote-close = ’
date = { $year }年{ $month }月{ $day }日
month-names = 一月, 二月, 三月, 四月, 五月, 六月, 七月, 八月, 九月, 十月, 十一月, 十二月
list-end = { $first }和{ $last }
list-middle = { $first }、{ $last }

## What is numbered or boxed

section = 小节
equation = 公式
figure = 图
table = 表
listing = 代码
item = 条目
theorem = 定理
lemma = 引理
corollary = 推论
proposition = 命题
conjecture = 猜想
definition = 定义
example = 例
exercise = 习题
algorithm = 算法
remark = 注记
proof = 证明
solution = 解答
note = 注意
tip = 提示
important = 重要
warning = 警告
caution = 小心
in-other-lesson = { $lesson }的{ $reference }

## In a lesson

references = 参考文献
for-the-instructor = 教师专用
instructor-only = 仅限教师
code = 代码
code-not-run = 此代码未运行，因此缺少结果。
value-not-run = 未运行
image = 图片
missing-image = 缺少图片 { $name } { $alt }
sliders-on-paper = 此处取 { $settings }，可在网页上调整。
course-notes = 课程讲义
handout = 讲义
go-to-course = 前往{ $course }

## Pages

page-instructor-edition = 教师版
page-draft = 草稿
page-lessons = 课程目录
page-slides = 幻灯片
page-book = 整门课程的 PDF
page-skip = 跳到正文
page-other-formats = 其他格式
page-search = 搜索
page-switch-theme = 切换浅色与深色
page-contents = 目录
page-footnotes = 脚注
page-back-to-text = 返回正文
page-neighbours = 上一课与下一课
page-previous = 上一课
page-next = 下一课
page-not-found = 找不到页面
page-nothing-here = 此地址没有内容。该课可能已被移动，或尚未发布。
page-course = 课程
page-overview = 总览
page-keyboard-help = 键盘帮助
page-back = 后退
page-forward = 前进
page-keys = 按键
page-key-space = 空格
page-key-page-down = Page Down
page-key-page-up = Page Up
page-key-home = Home
page-key-end = End
page-key-enter = 回车
page-key-escape = Esc
page-key-number = 数字
page-whole-slide = 整张幻灯片，跳过停顿
page-first-or-last = 第一张或最后一张
page-go-to-slide = 跳到该幻灯片
page-full-screen = 全屏
page-blank-screen = 黑屏
page-speaker-window = 演讲者窗口
page-light-or-dark = 浅色或深色
page-this-help = 本帮助
page-letter-shortcuts = 字母、数字和符号用作快捷键
page-close = 关闭
page-for-the-speaker = 演讲者专用
page-restart = 重新计时
page-notes = 备注

## Scripts

script-search-course = 搜索本课程
script-no-index = 无法加载搜索索引。
script-no-results = 没有结果
script-results = { $count } 条结果
script-best-results = { $count } 条结果中最相关的 { $shown } 条
script-output = 完整输出
script-elided = ⋯ 显示省略的行（{ $count }）
script-next-step = 下一步
script-next-slide = 下一张
script-end = 幻灯片到此结束。
script-position = 第 { $number } 张
script-position-with-steps = 第 { $number } 张，还有 { $count } 步
script-piece = { $number }/{ $count }
script-continued = （续）
script-no-notes = 本张没有备注。
