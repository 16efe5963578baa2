//! `code()`: the model in another language.

use super::expression::keyword;
use super::{Output, Presenter, Shown};
use crate::bayes::builtin::Arguments;
use crate::bayes::scope::Evaluated;
use crate::export::{Language, Listing};

pub fn show(presenter: Presenter, args: &Arguments) -> Evaluated<Output> {
    let (name, language) = match keyword(args.expr("language")).map(str::to_lowercase).as_deref() {
        Some("stan") => ("stan", Language::Stan),
        Some("jags") => ("jags", Language::Jags),
        _ => return Err(args.fault("code() does not know this language", "write code(stan) or code(jags)")),
    };
    let listing = Listing::new(presenter.scope, language, &args.call.span)?;
    Ok(Output::new(Shown::Listing(name, listing.model.trim_end().to_owned()), None))
}
