use std::collections::{BTreeMap, BTreeSet};

use super::catalogue::{messages, slots};
use super::*;

/// Whether a message has letters outside its braces.
fn has_words(message: &str) -> bool {
    let value = message.split_once('=').unwrap().1;
    value.contains("->")
        || value.split('{').any(|piece| piece.rsplit('}').next().unwrap().contains(char::is_alphabetic))
}

#[test]
fn every_language_has_every_message_with_its_slots() {
    let shown = |message| slots(message).filter(|slot| !message_selects(message, slot)).collect::<BTreeSet<_>>();
    for (code, text) in BUILT_IN {
        assert!(faults(text).is_empty(), "{code} has a message that cannot be read, or that English lacks");
        let own: BTreeMap<_, _> = messages(text).collect();
        for (key, english) in messages(BUILT_IN[0].1).filter(|(_, english)| has_words(english)) {
            let message = own.get(key).unwrap_or_else(|| panic!("templates/words/{code}.ftl lacks `{key}`"));
            assert_eq!(shown(message), shown(english), "the slots of `{key}` in {code}");
        }
    }
}

/// Whether the slot only chooses among variants, which a language may not need.
fn message_selects(message: &str, slot: &str) -> bool {
    !message.contains(&format!("{{ ${slot} }}"))
}

#[test]
fn a_language_is_spoken_until_its_guard_is_dropped() {
    {
        let _speaking = Language::new("de-AT", &["figure-reference = Abb.".to_owned()]).speak();
        assert_eq!((say!(Figure), Word::Figure.in_reference()), ("Abbildung".to_owned(), "Abb.".to_owned()));
        assert_eq!((decimal("0.5"), decimal_tex("0.5"), separator()), ("0,5".to_owned(), "0{,}5".to_owned(), "; "));
        assert_eq!(date("2027-03-01").unwrap(), "1.\u{a0}März 2027");
        assert_eq!(list(["a", "b", "c"].map(String::from)), "a, b und c");
    }
    assert_eq!((say!(Figure), decimal("0.5"), quoted("a")), ("Figure".to_owned(), "0.5".to_owned(), "“a”".to_owned()));
}
