//! The filters, extensions and scripts that the course's own tool would run, and we do not.
//!
//! One that may take something out is never passed over: what it names is withheld, or else the build stops.

use super::settings::{Settings, format_names};
use super::styles::Invisible;
use super::text::{lines_from, listed};
use super::yaml::{self, Node};
use crate::source::{self, CoursePath, Diagnostic, Diagnostics, Files, Source, Span, words};

/// The setting that lists those which the author vouches for.
const SAFE: &str = "safe-to-skip";

/// How far extensions are followed into the extensions that they hold.
const MAX_NESTING: usize = 3;

/// How a filter in Lua or Python drops an element or hides it, written without spaces.
const REMOVALS: &str = "return{} and{} or{} return[] pandoc.Null returnpandoc.List() returnpandoc.List{} \
    returnpandoc.List({}) returnpandoc.Blocks{} returnpandoc.Blocks({}) returnpandoc.Inlines{} returnpandoc.Inlines({}) \
    returnpandoc.Div{} returnpandoc.Div({}) returnpandoc.Str(\"\") returnpandoc.Str('') .content={} content:remove( \
    blocks:remove( returnpandoc.Pandoc( insert(\"hidden\") content-hidden ConditionalBlock( display:none";

/// Words that tell of holding back, in the name of an add-on or anywhere in a script.
const TELLING: &str = "solution solutions answer answers hide hidden hider redact strip student students instructor \
    draft drafts assign encrypt staticrypt password";
const DELETING: &str = "rm rmdir rmtree unlink remove delete del";

#[derive(Clone, Debug, Hash)]
pub struct AddOn {
    kind: Kind,
    name: String,
    span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    /// A file, or the name of an extension.
    Filter,
    /// The extension behind a format or a type of project.
    Extension,
    /// A command that runs before or after the render.
    Script,
}

/// Those that one map of settings names.
pub fn named_in(map: &Node) -> Vec<AddOn> {
    let entries = |path: &'static str| map.lookup(path).map_or(&[][..], Node::items).iter();
    let add_on = |kind, node: &Node, name: &str| AddOn { kind, name: name.to_owned(), span: node.span.clone() };
    let whole = |kind, node: &Node| Some(add_on(kind, node, node.get("path").unwrap_or(node).scalar()?));
    let filters = entries("filters").filter_map(|node| whole(Kind::Filter, node));
    let arguments = entries("pandoc_args").filter_map(|node| {
        let name = node.scalar()?.rsplit(['=', ' ']).next()?;
        (name.ends_with(".lua") || name.ends_with(".py")).then(|| add_on(Kind::Filter, node, name))
    });
    let formats = format_names(map)
        .filter_map(|(node, _)| Some(add_on(Kind::Extension, node, node.scalar()?.rsplit_once('-')?.0)));
    let is_own_type = |node: &&Node| !listed("default website book manuscript", node.scalar().unwrap_or("default"));
    let types = entries("project.type").filter(is_own_type).filter_map(|node| whole(Kind::Extension, node));
    let scripts = entries("project.pre-render").chain(entries("project.post-render"));
    let scripts = scripts.filter_map(|node| whole(Kind::Script, node));
    filters.chain(arguments).chain(formats).chain(types).chain(scripts).collect()
}

/// What the add-ons may remove from a lesson with these settings. Where that cannot be told, it is an error.
pub fn removed_by(add_ons: &[AddOn], settings: &Settings, files: &Files, diagnostics: &mut Diagnostics) -> Invisible {
    let mut removed = Invisible::new();
    let is_safe = |name: &str| settings.all(SAFE).flat_map(Node::items).any(|entry| entry.scalar() == Some(name));
    for add_on in add_ons.iter().filter(|add_on| !is_safe(&add_on.name)) {
        match add_on.selectors(files, 0) {
            Ok(selectors) => {
                removed.extend(selectors.into_iter().map(|selector| (vec![selector], Some(add_on.clone()))));
            }
            Err(sign) => diagnostics.push(add_on.refusal(&sign)),
        }
    }
    removed
}

impl AddOn {
    /// The warning for content that is withheld on its account.
    pub fn warning(&self, selector: &str) -> Diagnostic {
        let message =
            format!("`{}` is not run and may remove what is marked `{selector}`, so that is withheld", self.name);
        Diagnostic::warning(&self.span, message).hint(self.cure())
    }

    fn refusal(&self, sign: &Span) -> Diagnostic {
        let error =
            Diagnostic::error(&self.span, format!("`{}` is not run, and it may keep something back", self.name));
        let error = if *sign == self.span { error } else { error.related(sign, "this may remove or hide something") };
        error.hint("mark what it keeps back with `::: solution`, `::: instructor` or `draft: true`").hint(self.cure())
    }

    fn cure(&self) -> String {
        format!("once students may see all that it would remove, write `{SAFE}: [\"{}\"]` in `_course.yml`", self.name)
    }

    /// The classes, ids and attributes of what it may remove. The error is a sign that it may remove more.
    fn selectors(&self, files: &Files, depth: usize) -> Result<Vec<String>, Span> {
        let from = self.span.source().path();
        let source = |name: &str| {
            let mut paths = files.named(name, from).into_iter().chain(CoursePath::new(name));
            paths.find_map(|path| files.source(&path, None).ok())
        };
        let mut selectors = Vec::new();
        if self.kind == Kind::Script {
            let scripts: Vec<_> = self.name.split_whitespace().filter_map(source).collect();
            let mut lines = std::iter::once(self.span.clone()).chain(scripts.iter().flat_map(code_lines));
            let sign = lines.find(|line| has_word(line.text(), TELLING) || has_word(line.text(), DELETING));
            return sign.map_or(Ok(selectors), Err);
        } else if let Some(filter) = source(&self.name).filter(|_| self.kind == Kind::Filter) {
            selectors = filtered_by(&filter)?;
        } else if let Some(manifest) = self.manifest(files).filter(|_| depth < MAX_NESTING) {
            let contributes = manifest.get("contributes");
            let formats = contributes.and_then(|all| all.get("formats")).map_or(&[][..], Node::entries);
            let sections = ["metadata", "project"].into_iter().filter_map(|key| contributes?.get(key));
            let maps = contributes.into_iter().chain(sections).chain(formats.iter().map(|(_, options)| options));
            for part in maps.flat_map(named_in) {
                selectors.extend(part.selectors(files, depth + 1)?);
            }
        }
        let is_telling = self.kind == Kind::Filter && has_word(&self.name, TELLING);
        if is_telling && selectors.is_empty() { Err(self.span.clone()) } else { Ok(selectors) }
    }

    /// The `_extension.yml` of the extension of this name, which may lie in a folder named for its author.
    fn manifest(&self, files: &Files) -> Option<Node> {
        let folder = self.span.source().path().parent();
        let above = folder.ancestors().chain([CoursePath::default()]);
        above.filter_map(|folder| folder.join("_extensions")).find_map(|store| {
            let is_shallow = |folder: &CoursePath| folder.parts().count() <= store.parts().count() + 2;
            let paths = source::list(files.root(), &store, is_shallow).ok()?;
            let is_own = |path: &&CoursePath| {
                path.stem() == "_extension" && path.parent().as_str().ends_with(&format!("/{}", self.name))
            };
            let Some(own) = paths.iter().find(is_own) else {
                // Asking for the names makes a watch read the lesson again when an extension is installed.
                files.names(&store, true);
                return None;
            };
            yaml::settings(&files.source(own, None).ok()?).ok()
        })
    }
}

/// As [`AddOn::selectors`], for the text of one filter.
fn filtered_by(filter: &Source) -> Result<Vec<String>, Span> {
    let lines: Vec<_> = code_lines(filter).collect();
    let Some(removal) = lines.iter().find(|line| removes(line.text())) else { return Ok(Vec::new()) };
    let mut selectors = Vec::new();
    for line in lines.iter().map(Span::text) {
        let after = |field: &str| line.split_once(field).map(|(_, rest)| rest);
        let is_test =
            |rest: &&str| !rest.starts_with(":insert") && !rest.starts_with(":extend") && !rest.starts_with(" = ");
        if after(".classes").filter(is_test).is_some() {
            let count = selectors.len();
            selectors.extend(names_in(line).map(|name| format!(".{name}")));
            // The classes are kept elsewhere, perhaps in the settings.
            if selectors.len() == count {
                return Err(removal.clone());
            }
        }
        selectors.extend(after(".identifier").into_iter().flat_map(names_in).map(|name| format!("#{name}")));
        let key = after(".attributes").and_then(|rest| match rest.strip_prefix('.') {
            Some(rest) => rest.split(|next| !is_in_name(next)).next(),
            None => names_in(rest).next(),
        });
        selectors.extend(key.filter(|_| line.contains("if ")).map(|key| format!("[{key}]")));
    }
    if selectors.is_empty() { Err(removal.clone()) } else { Ok(selectors) }
}

fn removes(line: &str) -> bool {
    let packed: String = line.split_whitespace().collect();
    // `x or {}` gives a default, and an unindented `return {}` ends a filter that does nothing.
    let is_choice = line.contains("return ") && line.contains(" and ");
    let counts = |sign: &&str| is_choice || !listed("and{} or{}", sign);
    !line.starts_with("return") && REMOVALS.split_whitespace().filter(counts).any(|sign| packed.contains(sign))
}

/// The strings in a line that could be a class, an id or a key.
fn names_in(line: &str) -> impl Iterator<Item = &str> {
    let strings = line.split(['"', '\'']).skip(1).step_by(2).map(|text| text.trim_matches(['{', '}']));
    strings.filter(|text| !text.is_empty() && text.chars().all(is_in_name))
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "-_".contains(character)
}

fn has_word(text: &str, list: &str) -> bool {
    words(text).iter().any(|word| listed(list, word))
}

/// The lines that are not comments in Lua, R, Python, TypeScript or the shell.
fn code_lines(source: &Source) -> impl Iterator<Item = Span> {
    let is_comment = |line: &Span| ["--", "#", "//"].iter().any(|mark| line.text().trim_start().starts_with(mark));
    lines_from(source.text(), 0).map(|line| source.span(line)).filter(move |line| !is_comment(line))
}
