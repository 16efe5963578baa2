//! The command line, `new`, `check` and `eval`.

use std::io::Write;
use std::process::Stdio;

use super::mentions;
use crate::harness::Course;

#[test]
fn wrong_usage_exits_with_2() {
    let course = Course::with_lesson("Text");
    for arguments in [&[][..], &["bulid"], &["build", "--format", "epub"], &["build", "--edition", "x"], &["new"]] {
        course.run(arguments).exits(2);
    }
    assert!(!course.path("output").exists());
}

#[test]
fn a_folder_that_is_no_course_is_named() {
    Course::new().run(&["build", "nowhere"]).exits(1).says("there is no course folder `nowhere`");
    let empty = Course::new();
    empty.build().exits(1).says("there are no lessons").says("notes new");
    assert!(!empty.path("output").exists());
}

#[test]
fn every_command_has_examples_in_its_help() {
    for command in ["build", "watch", "check", "new", "eval", "completions"] {
        let help = Course::new().run(&[command, "--help"]).exits(0).stdout;
        assert!(help.split_once("Examples:").unwrap().1.contains(&format!("notes {command}")), "{help}");
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Course::new().run(&["completions", shell]).exits(0).stdout.contains("edition"), "{shell}");
    }
}

#[test]
fn a_new_course_builds_without_a_warning_in_both_editions() {
    let course = Course::new();
    course.run(&["new", "my course"]).exits(0).says("notes watch \"my course\"");
    course.run(&["build", "my course", "--strict"]).clean().says("withheld 1 solution");
    course.run(&["build", "my course", "--strict", "--edition", "instructor"]).clean();
    // The mean of Beta(2 + 14, 2 + 6).
    assert!(course.read("my course/output/proportion.html").contains("0.667"));
    assert!(!mentions(&course, "my course/output", "shows this"));
    assert!(mentions(&course, "my course/output-instructor", "shows this"));
    assert!(course.read("my course/.gitignore").contains("/output-instructor/"));
    assert!(course.read("my course/.github/workflows/pages.yml").contains("notes build"));
}

#[test]
fn new_replaces_nothing() {
    let course = Course::new().file("a/week1.md", "Mine").file("b/.gitignore", "mine").file("b/README.md", "Mine");
    course.run(&["new", "a"]).exits(1).says("`a` is not empty");
    assert_eq!(course.tree("a").len(), 1);
    course.run(&["new", "b"]).exits(0).says("Kept your own .gitignore");
    assert_eq!(course.read("b/.gitignore"), "mine");
}

#[test]
fn check_reports_what_build_would_and_writes_nothing() {
    let course = Course::with_lesson("See @fig-none.\n");
    let before = course.tree("");
    let checked = course.run(&["check"]).exits(0).says("content/lesson.md:1:5").says("1 warning");
    course.run(&["check", "--strict"]).exits(1).says("error:");
    assert_eq!(course.tree(""), before);
    let diagnostics = |text: &str| text.trim_end().rsplit_once('\n').unwrap().0.to_owned();
    assert_eq!(diagnostics(&checked.stderr), diagnostics(&course.build().stderr));
}

#[test]
fn one_run_reports_the_errors_of_every_lesson_and_leaves_the_output() {
    let course = Course::new().file("content/a.md", "A").file("content/b.md", "B");
    course.build().clean();
    let before = course.tree("output");
    course.write("content/a.md", "::: solution\nnever closed\n");
    course.write("content/b.md", "{{< include _gone.md >}}\n");
    course.write("content/c.md", "Sound.\n");
    course.build().exits(1).says("content/a.md:1:1").says("content/b.md:1:").says("2 errors");
    assert_eq!(course.tree("output"), before);
}

#[test]
fn eval_finds_data_beside_the_file_or_in_the_working_folder() {
    let block = "d = csv(\"d.csv\")\nmean(d.y)\n";
    let course = Course::new().file("week/b.txt", block).file("week/d.csv", "y\n1\n2\n").file("d.csv", "y\n7\n8\n");
    assert!(course.run(&["eval", "week/b.txt"]).exits(0).stdout.contains("1.5"));
    assert!(course.run(&["eval", course.path("week/b.txt").to_str().unwrap()]).exits(0).stdout.contains("1.5"));
    let mut child = course.command(&["eval", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(block.as_bytes()).unwrap();
    assert!(String::from_utf8_lossy(&child.wait_with_output().unwrap().stdout).contains("7.5"));
    course.run(&["eval", "gone.txt"]).exits(1).says("there is no file `gone.txt`");
}
