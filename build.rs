//! Makes the enum `language::Word` from the English catalogue, so that the compiler checks every key.

use std::path::Path;
use std::{env, fs, io};

const CATALOGUE: &str = "templates/words/en.ftl";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={CATALOGUE}");
    let catalogue = fs::read_to_string(CATALOGUE)?;
    let messages = catalogue.lines().filter(|line| line.starts_with(|first: char| first.is_ascii_lowercase()));
    let keys: Vec<&str> = messages.filter_map(|line| Some(line.split_once('=')?.0.trim())).collect();
    let variant = |key: &&str| key.split('-').map(|part| part[..1].to_uppercase() + &part[1..]).collect::<String>();
    let variants = keys.iter().map(variant).collect::<Vec<_>>().join(", ");
    let code = format!(
        "/// A message of `{CATALOGUE}`.\n#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]\n\
         pub enum Word {{ {variants} }}\n\
         /// In the order of [`Word`].\npub const KEYS: &[&str] = &{keys:?};\n"
    );
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("word.rs"), code)
}
