//! Moodle XML and QTI agree with the key, and tell students nothing more.

use roxmltree::{Document, Node};

use super::{FOLDER, between, exam, papers, sheet};
use crate::harness::Course;
use crate::print::docx_parts;

fn made() -> Course {
    let course = exam("students.csv").file("content/students.csv", "name\nLovelace\nBabbage\n");
    papers(&course, &["--format", "docx"]).clean();
    course
}

fn named<'a, 'i>(node: Node<'a, 'i>, name: &str) -> Vec<Node<'a, 'i>> {
    node.descendants().filter(|own| own.tag_name().name() == name).collect()
}

fn text_in(node: Node, name: &str) -> String {
    named(node, name)[0].descendants().filter(Node::is_text).filter_map(|own| own.text()).collect()
}

#[test]
fn moodle_gets_a_category_for_each_exercise_and_a_question_for_each_variant() {
    let course = made();
    let (xml, key) = (course.read(&format!("{FOLDER}/moodle.xml")), sheet(&course, "key.csv"));
    let document = Document::parse(&xml).unwrap();
    let questions = named(document.root(), "question");
    let kinds = Vec::from_iter(questions.iter().map(|own| own.attribute("type").unwrap()));
    assert_eq!(kinds, [["category", "cloze", "cloze"].repeat(4), vec!["category", "essay", "essay"]].concat());
    for (variant, rows) in key.chunks(6).enumerate() {
        let text = |exercise: usize| text_in(questions[3 * exercise + 1 + variant], "questiontext");
        let field = |weight: u32, row: usize| {
            format!("{{{weight}:NUMERICAL:={}:{}}}", rows[row]["answer"], rows[row]["tolerance"])
        };
        assert!(text(0).contains(&field(4, 0)) && !text(0).contains("The paper has"));
        assert!([field(4, 2), field(3, 3), field(3, 4)].iter().all(|own| text(2).contains(own)), "{}", text(2));
        assert!(
            ["Five weights are", "<math", "src=\"data:image/svg+xml;base64,"].iter().all(|own| text(2).contains(own))
        );
        let choices = text(1);
        let place = between(&choices, "{1:MULTICHOICE_V:", "}").split('~').position(|own| own == "=Beta").unwrap();
        assert_eq!(rows[1]["answer"], ["A", "B", "C", "D"][place]);
        assert_eq!(
            between(&text(3), "{2:MULTIRESPONSE:", "}").split('~').map(|own| &own[..2]).collect::<String>(),
            "%1%-%1"
        );
        let feedback = text_in(questions[1 + variant], "generalfeedback");
        assert!(feedback.contains("Add the counts") && !text(0).contains("Add the counts"));
    }
    assert!(!xml.contains("Lovelace") && !xml.contains("Deduct"));
}

#[test]
fn qti_gets_a_group_for_each_question_and_an_item_for_each_variant() {
    let course = made();
    let (parts, key) = (docx_parts(&course, &format!("{FOLDER}/qti.zip")), sheet(&course, "key.csv"));
    let [manifest, xml] = [0, 1].map(|at| String::from_utf8(parts[at].1.clone()).unwrap());
    assert!(parts[0].0 == "imsmanifest.xml" && manifest.contains(&format!("<file href=\"{}\"/>", parts[1].0)));
    let document = Document::parse(&xml).unwrap();
    let groups = &named(document.root(), "section")[1..];
    let points = groups.iter().map(|group| text_in(*group, "points_per_item").parse::<f64>().unwrap());
    assert_eq!((groups.len(), points.sum::<f64>()), (7, 14.5));
    for (at, row) in key.iter().enumerate() {
        let item = named(groups[at % 6], "item")[at / 6];
        if let Ok(value) = row["answer"].parse::<f64>() {
            let [low, high] = ["vargte", "varlte"].map(|name| text_in(item, name).parse::<f64>().unwrap());
            let room: f64 = row["tolerance"].parse().unwrap();
            assert!((low - (value - room)).abs() < 1e-9 && (high - (value + room)).abs() < 1e-9, "{row:?}");
        } else {
            let right =
                named(item, "varequal").into_iter().filter(|own| own.parent().unwrap().tag_name().name() != "not");
            let letters = right.map(|own| ["A", "B", "C", "D"][own.text().unwrap().parse::<usize>().unwrap() - 1]);
            assert_eq!(Vec::from_iter(letters).join(" "), row["answer"]);
        }
    }
    assert!(xml.contains("Add the counts") && !xml.contains("Lovelace") && !xml.contains("Deduct"));
}
