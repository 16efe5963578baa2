//! Events that `notes watch` must survive.

use std::fs;
use std::net::TcpListener;
use std::time::Duration;

use super::preview::{Preview, eventually};
use super::{mentions, picture};
use crate::harness::Course;

#[track_caller]
fn assert_converges(course: &Course) {
    let clean = Course::new();
    course.run(&["build", "--output", clean.root().to_str().unwrap()]).exits(0);
    eventually("the output equals a clean build's", || course.tree("output") == clean.tree(""));
}

#[test]
fn a_save_by_rename_is_followed() {
    let course = Course::with_lesson("First");
    let preview = Preview::of(&course);
    for text in ["Second", "Third"] {
        course.write("content/.lesson.md.tmp", text);
        fs::rename(course.path("content/.lesson.md.tmp"), course.path("content/lesson.md")).unwrap();
        preview.shows("/lesson.html", text);
    }
    assert_converges(&course);
    assert!(!mentions(&course, "output", "notes-reload"));
}

#[test]
fn a_branch_switch_and_edits_during_a_build_converge() {
    let course = Course::with_lesson("First");
    let preview = Preview::of(&course);
    for round in 0..3 {
        // Windows may keep a file until the watch has finished reading it.
        eventually("the folder is gone", || fs::remove_dir_all(course.path("content")).is_ok());
        for number in 0..20 {
            course.write(&format!("content/branch{round}/{number}.md"), format!("# Part {number}\n\n$x^{round}$"));
            course.write("content/lesson.md", format!("Edit {round}-{number}"));
            std::thread::sleep(Duration::from_millis(3));
        }
    }
    assert_converges(&course);
    course.write("content/branch2/7.md", "In a new folder");
    preview.shows("/branch2/7.html", "In a new folder");
}

#[test]
fn every_page_follows_the_files_that_it_uses() {
    let text =
        "{{< include _part.md >}}\n\n$\\mine$ [@work] ![A](a.svg)\n\n```bayes\nd = csv(\"d.csv\")\nmean(d.y)\n```\n";
    let work = |title: &str| format!("@book{{work, author = {{Bayes, Thomas}}, title = {{{title}}}, year = 1763}}");
    let course = Course::with_lesson(text)
        .file("content/other.md", text)
        .file("content/_course.yml", "bibliography: works.bib\nmacros: _macros.tex\n")
        .file("content/_part.md", "Before")
        .file("content/_macros.tex", "\\newcommand{\\mine}{1111}")
        .file("content/works.bib", work("Essay"))
        .file("content/a.svg", picture("before"))
        .file("content/d.csv", "y\n1\n");
    let preview = Preview::of(&course);
    for (path, text, shown) in [
        ("content/_part.md", "Afterwards".to_owned(), "Afterwards"),
        ("content/_macros.tex", "\\newcommand{\\mine}{2222}".to_owned(), "2222"),
        ("content/works.bib", work("Chances"), "Chances"),
        ("content/d.csv", "y\n777\n".to_owned(), "777"),
    ] {
        course.write(path, text);
        ["/lesson.html", "/other.html", "/other-slides.html"].iter().for_each(|page| preview.shows(page, shown));
    }
    let version = preview.state("/lesson.html", "version");
    course.write("content/a.svg", picture("redrawn"));
    preview.shows("/a.svg", "redrawn");
    assert_ne!(preview.state("/lesson.html", "version"), version);
    course.write("templates/partials/footer.html", "Own template");
    preview.shows("/other.html", "Own template");
    assert_converges(&course);
}

#[test]
fn links_follow_a_label_that_moves() {
    let equation = |label: &str| format!("$$x$$ {{#eq-{label}}}\n\n");
    let course = Course::with_lesson("See @eq-far.").file("content/a.md", equation("far")).file("content/b.md", "Text");
    let preview = Preview::of(&course);
    preview.shows("/lesson.html", "a.html#eq-far");
    course.write("content/b.md", equation("x") + &equation("y") + &equation("far"));
    course.write("content/a.md", "Text");
    preview.shows("/lesson.html", "b.html#eq-far");
    assert_converges(&course);
}

#[test]
fn only_the_pages_that_changed_are_told_to_reload() {
    let course = Course::with_lesson("First").file("content/other.md", "Same");
    let preview = Preview::of(&course);
    let versions = || ["/lesson.html", "/other.html", "/"].map(|page| preview.state(page, "version"));
    let before = versions();
    assert!(preview.get("/lesson.html").body.contains(&before[0]));
    course.write("content/lesson.md", "Second");
    preview.shows("/lesson.html", "Second");
    assert_ne!(versions()[0], before[0]);
    assert_eq!(versions()[1..], before[1..]);
}

#[test]
fn an_error_leaves_the_last_good_page_until_it_is_mended() {
    let course = Course::with_lesson("Good");
    let preview = Preview::of(&course);
    course.write("content/lesson.md", "Better\n\n{{< include parts/_late.md >}}\n");
    eventually("the error is shown", || preview.state("/lesson.html", "errors").contains("content/lesson.md:3"));
    eventually("the error is printed", || preview.log().contains("_late.md"));
    assert!(preview.get("/lesson.html").body.contains("Good") && !mentions(&course, "output", "Better"));
    course.write("content/parts/_late.md", "Arrived");
    preview.shows("/lesson.html", "Arrived");
    assert_eq!(preview.state("/lesson.html", "errors"), "");
}

#[test]
fn a_watch_that_starts_with_an_error_recovers() {
    let course = Course::with_lesson("::: solution\nSECRET\n");
    let preview = Preview::of(&course);
    assert_eq!(preview.get("/lesson.html").status, 503);
    assert!(preview.state("/lesson.html", "errors").contains("content/lesson.md:1:1"));
    course.write("content/lesson.md", "Mended");
    preview.shows("/lesson.html", "Mended");
}

#[test]
fn a_request_during_a_rebuild_gets_the_old_page_or_the_new() {
    let course = Course::with_lesson("Version 0.");
    let preview = Preview::of(&course);
    for version in 1..=25 {
        course.write("content/.next", format!("Version {version}."));
        fs::rename(course.path("content/.next"), course.path("content/lesson.md")).unwrap();
        eventually("the new page is served", || {
            let reply = preview.get("/lesson.html");
            let is = |version: i32| reply.body.contains(&format!("Version {version}."));
            assert!(reply.status == 200 && (is(version - 1) || is(version)) && reply.body.contains("</html>"));
            is(version)
        });
    }
}

/// The kernel counts the bytes that a process reads, and a rebuild reads every lesson.
#[cfg(target_os = "linux")]
#[test]
fn nothing_is_rebuilt_while_files_are_only_read() {
    let course = Course::with_lesson(&"Words. ".repeat(5000));
    let preview = Preview::of(&course);
    let bytes_read = || {
        std::thread::sleep(Duration::from_millis(700));
        let io = fs::read_to_string(format!("/proc/{}/io", preview.child.id())).unwrap();
        io.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap()
    };
    let mut before = 0;
    eventually("the watch comes to rest", || std::mem::replace(&mut before, bytes_read()) == before);
    assert!(course.tree("").len() > 3);
    assert!(bytes_read() - before < 5000);
    assert_eq!(preview.log().lines().count(), 1);
}

#[cfg(target_os = "linux")]
fn assert_memory_stays_level(formats: &str, page: &str, edits: usize) {
    let text = |edit: usize| {
        let block = format!("```bayes\np ~ Beta({edit}, 2)\nplot(p)\n```");
        format!("Edit {edit}. $x^{{{edit}}}$\n\n{}\n\n{block}\n", "Some words. ".repeat(1500))
    };
    let course = Course::with_lesson(&text(1));
    let preview = Preview::with(&course, &["--port", "0", "--format", formats]);
    let kilobytes_after = |edits: std::ops::Range<usize>| {
        for edit in edits {
            course.write("content/lesson.md", text(edit));
            preview.shows("/lesson.html", &format!("Edit {edit}."));
            assert_eq!(preview.get(page).status, 200);
        }
        let status = fs::read_to_string(format!("/proc/{}/status", preview.child.id())).unwrap();
        status.split_once("RssAnon:").unwrap().1.split_whitespace().next().unwrap().parse::<usize>().unwrap()
    };
    let (early, late) = (kilobytes_after(2..edits / 5), kilobytes_after(edits / 5..edits));
    assert!(late < early + 20_000, "{early} kB, and then {late} kB");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_stays_level_over_a_thousand_edits() {
    assert_memory_stays_level("html,slides", "/lesson-slides.html", 1000);
}

#[cfg(all(target_os = "linux", feature = "pdf"))]
mod long {
    #[test]
    #[ignore = "takes minutes; tests/run --long runs it"]
    fn memory_stays_level_while_printing() {
        super::assert_memory_stays_level("html,pdf,docx", "/lesson.pdf", 500);
    }
}

#[test]
fn only_the_site_is_served_and_only_to_this_computer() {
    let course = Course::with_lesson("Text\n\n::: solution\nSECRET\n:::\n").file("content/a é.md", "Accent");
    let preview = Preview::of(&course);
    for target in [
        "/../content/lesson.md",
        "/%2e%2e/content/lesson.md",
        "/..%2fcontent%2flesson.md",
        "/..%5ccontent%5clesson.md",
        "/%252e%252e/content/lesson.md",
        "/x/../lesson.html",
        "/lesson.md",
        "/.notes-manifest.json",
        "/%00",
    ] {
        let reply = preview.get(target);
        assert!(reply.status == 404 && !reply.body.contains("SECRET"), "{target}");
    }
    for host in ["example.org", "localhost.example.org", "127.0.0.1.example.org:80"] {
        assert_eq!(preview.request("/lesson.html", host).status, 403, "{host}");
    }
    for target in ["/", "/lesson.html?x=1", "/a%20%C3%A9.html"] {
        assert_eq!(preview.request(target, "127.0.0.1").status, 200, "{target}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_server_listens_on_loopback_alone() {
    let course = Course::with_lesson("Text");
    let preview = Preview::of(&course);
    let sockets = fs::read_to_string("/proc/net/tcp").unwrap();
    assert!(sockets.contains(&format!("0100007F:{:04X} 00000000:0000 0A", preview.port)));
}

#[test]
fn a_busy_port_gives_way_to_the_next_free_one() {
    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = busy.local_addr().unwrap().port();
    let course = Course::with_lesson("Text");
    let preview = Preview::with(&course, &["--port", &port.to_string()]);
    assert!((port + 1..port + 20).contains(&preview.port));
    assert_eq!(preview.get("/").status, 200);
}

#[cfg(all(unix, feature = "pdf"))]
#[test]
fn slow_formats_follow_and_an_interrupt_leaves_a_whole_site() {
    let course = Course::with_lesson("First").file("content/_course.yml", "format: [html, pdf, docx]");
    let mut preview = Preview::of(&course);
    assert!(preview.get("/lesson.pdf").body.starts_with("%PDF"));
    assert_converges(&course);
    (0..5).for_each(|number| course.write(&format!("content/{number}.md"), "Text"));
    course.write("content/lesson.md", "Second");
    preview.shows("/lesson.html", "Second");
    super::preview::interrupt(&preview.child);
    assert!(preview.child.wait().unwrap().success());
    course.run(&["build", "--output", "clean"]).clean();
    assert!(course.tree("output") == course.tree("clean"));
}

#[cfg(all(unix, feature = "pdf"))]
#[test]
fn an_error_while_files_are_queued_leaves_none_that_is_stale() {
    let course = Course::new().file("content/_course.yml", "format: [html, pdf, docx]").file("content/z.md", "SECRET");
    course.build().clean();
    let stale = course.tree("output");
    let mut preview = Preview::of(&course);
    (0..12).for_each(|number| course.write(&format!("content/{number}.md"), "Text"));
    course.write("content/z.md", "Open\n\n::: solution\nSECRET\n:::\n");
    eventually("the page is written", || course.read("output/z.html").contains("Open"));
    course.write("content/0.md", "::: solution\n");
    eventually("the error is printed", || preview.log().contains("never closed"));
    assert!(["z.pdf", "z.docx"].iter().all(|name| course.tree("output").get(*name) != stale.get(*name)));
    super::preview::interrupt(&preview.child);
    preview.child.wait().unwrap();
    course.write("content/0.md", "Text");
    course.run(&["build", "--output", "clean"]).clean();
    assert!(course.tree("output") == course.tree("clean"));
}

#[cfg(feature = "pdf")]
#[test]
fn saves_of_another_lesson_do_not_stall_a_file_that_is_being_printed() {
    let course = Course::with_lesson("Text").file("content/other.md", "Other");
    let preview = Preview::with(&course, &["--port", "0", "--format", "html,pdf"]);
    let is_printed = || course.path("output/lesson.pdf").exists();
    eventually("the first PDF is written", is_printed);
    course.write("content/lesson.md", format!("Long\n\n{}", "Some words, and $x^2$.\n\n".repeat(2000)));
    preview.shows("/lesson.html", "Long");
    for edit in 0..10 {
        course.write("content/other.md", format!("Edit {edit}."));
        preview.shows("/other.html", &format!("Edit {edit}."));
    }
    eventually("the second PDF is written", || is_printed() && course.path("output/other.pdf").exists());
}

/// The only worker waits for the file that the request is making, so that must need no worker.
#[cfg(all(unix, feature = "pdf"))]
#[test]
fn an_interrupt_ends_a_watch_that_is_printing_for_a_browser() {
    use std::io::Write;
    let long = |paragraphs| "Some words, and $x^2$.\n\n".repeat(paragraphs);
    let course = Course::new().file("content/a.md", long(1500)).file("content/b.md", long(3000));
    let mut watch = course.command(&["watch", "--port", "0", "--format", "html,pdf"]);
    let mut preview = Preview::started(watch.env("RAYON_NUM_THREADS", "1"));
    let mut browser = std::net::TcpStream::connect(("127.0.0.1", preview.port)).unwrap();
    browser.write_all(b"GET /b.pdf HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
    preview.shows("/a.html", "Some words");
    super::preview::interrupt(&preview.child);
    eventually("the watch ends", || preview.child.try_wait().unwrap().is_some());
    assert!(course.path("output/b.pdf").exists());
}

#[test]
fn a_filter_that_is_installed_during_a_watch_withholds_what_it_may_remove() {
    let lesson = "---\nfilters: [sheet]\n---\nOpen [SECRET]{.work}";
    let course = Course::new().file("_quarto.yml", "").file("a.qmd", lesson);
    let preview = Preview::of(&course);
    preview.shows("/a.html", "SECRET");
    course.write(
        "_extensions/sheet/f.lua",
        "function Span(el)\n  if el.classes:includes('work') then return {} end\nend",
    );
    course.write("_extensions/sheet/_extension.yml", "contributes: {filters: [f.lua]}");
    eventually("the span is withheld", || !course.read("output/a.html").contains("SECRET"));
}

#[cfg(unix)]
#[test]
fn a_course_folder_that_is_deleted_or_moved_and_then_restored_is_followed() {
    let top = Course::new().file("course/a.md", "First");
    let preview = Preview::with(&top, &["course", "--port", "0"]);
    for round in ["deleted", "moved"] {
        match round {
            // The watch may write in the folder while it is being emptied.
            "deleted" => eventually("the folder is gone", || fs::remove_dir_all(top.path("course")).is_ok()),
            _ => fs::rename(top.path("course"), top.path("aside")).unwrap(),
        }
        for text in [format!("Restored after it was {round}"), format!("Saved after it was {round}")] {
            top.write("course/a.md", &text);
            preview.shows("/a.html", &text);
        }
    }
    eventually("the output follows", || mentions(&top, "course/output", "Saved after it was moved"));
}

#[test]
fn the_instructor_edition_is_previewed_and_checked_but_never_written() {
    let lesson =
        |model: &str| format!("Open @fig-none\n\n::: solution\nSECRET\n\n```bayes\nmean({model}(1, 3))\n```\n:::\n");
    let course = Course::with_lesson(&lesson("Beta"));
    let preview = Preview::of(&course);
    preview.shows("/.notes-instructor/lesson.html", "SECRET");
    assert!(preview.state("/lesson.html", "warnings").contains("fig-none"));
    assert_eq!(preview.state("/lesson.html", "privateFaults"), "[]");
    course.write("content/lesson.md", lesson("Bta"));
    eventually("the fault is shown", || preview.state("/lesson.html", "privateFaults").contains("Bta"));
    assert!(preview.log().contains("instructor edition only") && preview.state("/lesson.html", "errors").is_empty());
    assert!(!preview.get("/lesson.html").body.contains("SECRET") && !mentions(&course, "output", "SECRET"));
    assert!(!course.path("output-instructor").exists());
}

#[test]
fn a_quiz_with_no_solution_has_an_instructor_edition_too() {
    let course = Course::with_lesson("```bayes\np ~ Beta(1, 7)\n```\n\n::: exercise\n`{bayes} answer(mean(p))`\n:::\n");
    let preview = Preview::of(&course);
    preview.shows("/.notes-instructor/lesson.html", "0.125");
    assert!(!preview.get("/lesson.html").body.contains("0.125") && preview.log().contains("withheld 1 answer key"));
}

#[test]
fn a_corrected_save_does_not_wait_for_a_long_run() {
    let course = Course::with_lesson("First");
    let preview = Preview::of(&course);
    let block = |seed| {
        format!(
            "```bayes\n#| method: mcmc\n#| draws: 1000000\n#| seed: {seed}\nm ~ Cauchy(0, 1)\ny ~ Normal(m, sd = 1)\ny = 2\nmean(m)\n```\n"
        )
    };
    let quadrature = "```bayes\na ~ Cauchy(0, 1)\ns ~ HalfCauchy(1)\ny ~ StudentT(3, a, s)\n\
        y = simulate(Normal(0, sd = 1), n = 20000, seed = 1)\nprob(a * s > 0.01)\n```\n";
    // Each takes longer than `eventually` waits.
    for (long, corrected) in [((0..300).map(block).collect(), "Corrected"), (quadrature.to_owned(), "Mended")] {
        course.write("content/lesson.md", long);
        eventually("the page is told", || preview.state("/lesson.html", "isBuilding") == "true");
        std::thread::sleep(Duration::from_secs(1));
        course.write("content/lesson.md", corrected);
        preview.shows("/lesson.html", corrected);
        eventually("the build ends", || preview.state("/lesson.html", "isBuilding") == "false");
    }
}

#[test]
fn part_of_a_file_is_given_when_asked_for() {
    let course = Course::with_lesson("{{< video a.mp4 >}}").file("content/a.mp4", "0123456789");
    let preview = Preview::of(&course);
    for (range, status, place, body) in [
        ("0-1", 206, "bytes 0-1/10", "01"),
        ("7-", 206, "bytes 7-9/10", "789"),
        ("-2", 206, "bytes 8-9/10", "89"),
        ("8-99", 206, "bytes 8-9/10", "89"),
        ("10-", 416, "bytes */10", ""),
        ("0-1,4-5", 200, "Accept-Ranges: bytes", "0123456789"),
    ] {
        let reply = preview.request("/a.mp4", &format!("localhost\r\nRange: bytes={range}"));
        assert!(reply.status == status && reply.head.contains(place) && reply.body == body, "{range}: {}", reply.head);
    }
}
