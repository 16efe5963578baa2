//! Formulas and significance tests, against R.

use std::process::Command;

use serde_json::{Value as Json, json};

use super::{assert_refused, assert_values, close, eval, outputs};

const DATA: &str = r#"y = c(3.1, 4.7, 2.2, 6.9, 5.3, 4.4, 7.8, 3.6, 5.9, 6.1, 2.8, 7.2); x = c(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13); arm = c("drug", "Control", "drug", "Control", "drug", "Control", "drug", "Control", "drug", "Control", "drug", "Control"); site = c("c", "c", "a", "a", "B", "B", "c", "c", "a", "a", "B", "B"); dose = c(2, 1, 1, 3, 3, 2, 1, 3, 2, 2, 1, 1)"#;

/// What R prints for each expression, as a line of numbers or words.
fn in_r(exprs: &[String]) -> Vec<Vec<String>> {
    let lines = exprs
        .iter()
        .map(|expr| format!("cat(format({expr}, digits = 15, justify = 'none', trim = TRUE), '\\n', sep = '\\t')"));
    // In the C locale R would put capitals first.
    let order = "site = factor(site, c('a', 'B', 'c'))";
    let script = [DATA.to_owned(), order.into()].into_iter().chain(lines).collect::<Vec<_>>().join("\n");
    let course = crate::harness::Course::new().file("check.R", &script);
    let run = Command::new("Rscript").arg(course.path("check.R")).output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    String::from_utf8(run.stdout)
        .unwrap()
        .lines()
        .map(|line| line.trim().split('\t').map(str::to_owned).collect())
        .collect()
}

fn numbers(words: &[String]) -> Json {
    words.iter().map(|word| json!(word.parse::<f64>().unwrap())).collect()
}

#[test]
#[ignore = "needs R; tests/run runs it"]
fn formulas_give_the_coefficients_of_lm_by_its_names() {
    let formulas = [
        "arm * x",
        "site * arm",
        "x + site:x",
        "0 + site + arm",
        "site + x - 1",
        "(arm + x) * site - site:x",
        "log(x) + I(x^2) + factor(dose)",
        "I(x > 5) + arm:x",
    ];
    let asked =
        formulas.iter().flat_map(|terms| [format!("names(coef(lm(y ~ {terms})))"), format!("coef(lm(y ~ {terms}))")]);
    for (terms, answer) in formulas.iter().zip(in_r(&Vec::from_iter(asked)).chunks(2)) {
        let model = format!("{DATA}; y ~ Normal(linear({terms}, prior = Flat()), sd = 1)");
        let got = outputs(eval(&format!("{model}; mean(coef()); mean(coef({}))", json!(answer[0]))));
        for output in got {
            assert!(close(&output["value"], &numbers(&answer[1]), 1e-8, 1e-10), "{terms}: {output} is not {answer:?}");
        }
    }
}

#[test]
#[ignore = "needs R; tests/run runs it"]
fn tests_agree_with_r() {
    let t_tests = [
        ("y", "y"),
        ("y, mu = 4, level = 0.9", "y, mu = 4, conf.level = 0.9"),
        ("y, x[1:7]", "y, x[1:7]"),
        ("y, x[1:7], var_equal = TRUE, mu = -1", "y, x[1:7], var.equal = TRUE, mu = -1"),
        ("y, x, paired = TRUE", "y, x, paired = TRUE"),
        ("stats(n = 12, mean = mean(y), sd = sd(y)), mu = 5", "y, mu = 5"),
    ];
    let binomial = [
        "7, 10",
        "5, 10",
        "0, 12, 0.2",
        "12, 12, 0.9",
        "3, 40, 0.2",
        "14, 40, 0.2",
        "241945, 493472",
        "9, 30, 0.2, alternative = \"greater\"",
        "2, 30, 0.2, alternative = \"less\"",
    ];
    let ours = t_tests
        .iter()
        .map(|(ours, _)| format!("t_test({ours})[2:6]"))
        .chain(binomial.iter().map(|args| format!("binom_test({args})")));
    let theirs =
        t_tests.iter().map(|(_, theirs)| format!("with(t.test({theirs}), c(statistic, parameter, p.value, conf.int))"));
    let theirs =
        theirs.chain(binomial.iter().map(|args| format!("with(binom.test({args}), c(estimate, p.value, conf.int))")));
    let got = outputs(eval(&format!("{DATA}; {}", Vec::from_iter(ours).join("; "))));
    let want = in_r(&Vec::from_iter(theirs));
    assert_eq!(got.len(), want.len());
    for (got, want) in got.iter().zip(want) {
        assert!(close(&got["value"], &numbers(&want), 1e-8, 0.0), "{got} is not {want:?}");
    }
}

#[test]
fn a_test_has_parts() {
    // With one degree of freedom, t is Cauchy, and 1 is its upper quartile.
    let block = r#"test = t_test([1, 3], mu = 1); test.t; test.p; test["df"]; t_test([1, 3], mu = 1, alternative = "greater")["p"]"#;
    assert_values(eval(block), json!([1, 0.5, 1, 0.25]));
    assert_refused(&[
        ("test = t_test([1, 3]); test.p.value", "2:1", "\"estimate\", \"t\", \"df\", \"p\""),
        ("t_test([1, 3], 2)", "1:16", "null value as mu"),
        ("t_test([2, 2, 2])", "1:1", "spread"),
        ("binom_test(11, 10)", "1:12", "from 0 to n"),
    ]);
}

#[test]
fn coefficients_have_priors() {
    let model = "x = [-1, 1]; y = [1, 5]; y ~ Normal(linear(x, prior = Normal(0, sd = 1), intercept = Flat()), sd = 1)";
    assert_values(eval(&format!(r#"{model}; mean(coef()); sd(prior(coef("x")))"#)), json!([[3, 4.0 / 3.0], 1]));
    assert_refused(&[
        (&format!(r#"{model}; mean(coef("z"))"#), "4:11", "\"(Intercept)\", \"x\""),
        ("x = [1, 2]; m = linear(x + x^2, prior = Flat())", "2:16", "I(x^2)"),
        ("x = [1, 2]; m = linear(x + (1 | x), prior = Flat())", "2:16", "a[group]"),
    ]);
}
