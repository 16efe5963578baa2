//! Chains that are run by hand. Expected numbers are worked from the algorithms' definitions.

use super::displays::{NESTS, assert_prints};
use super::lesson::block;
use super::{eval, outputs};
use crate::harness::Course;

const RIDGE: &str = "x ~ Normal(0, sd = 1); y ~ Normal(0.9 * x, var = 0.19)";

fn numbers(block: &str) -> Vec<f64> {
    outputs(eval(block)).iter().map(|output| output["value"].as_f64().unwrap()).collect()
}

#[test]
fn each_step_follows_the_rule_of_metropolis() {
    let got =
        outputs(eval(&format!("{NESTS}; chain = metropolis(p, width = 0.4, start = 0.8); steps(chain, first = 50)")));
    let kernel = |p: f64| if (0.0..=1.0).contains(&p) { p.powi(20) * (1.0 - p).powi(40) } else { 0.0 };
    let (mut current, mut moves) = (0.8, 0);
    for step in got[0]["value"].as_array().unwrap() {
        let [proposal, value] = ["proposal", "value"].map(|key| step[key][0].as_f64().unwrap());
        let [ratio, uniform] = ["ratio", "uniform"].map(|key| step[key].as_f64().unwrap());
        assert!(
            (proposal - current).abs() <= 0.4 && (ratio - kernel(proposal) / kernel(current)).abs() <= 1e-9 * ratio
        );
        assert_eq!(value, if uniform < ratio { proposal } else { current });
        (current, moves) = (value, moves + usize::from(uniform < ratio));
    }
    assert!((5..45).contains(&moves), "{moves}");
}

#[test]
fn a_long_chain_finds_its_target() {
    // A normal proposal with sd s is accepted on a standard normal target at the rate (2 / π) arctan(2 / s).
    let normal = numbers("z = metropolis(Normal(0, sd = 1), sd = 2, steps = 20000); acceptance(z); mean(z); sd(z)");
    assert!((normal[0] - 0.5).abs() < 0.015 && normal[1].abs() < 0.06 && (normal[2] - 1.0).abs() < 0.05, "{normal:?}");
    let islands =
        "k ~ Discrete(1:4, [0.1, 0.2, 0.3, 0.4]); c1 = metropolis(k, width = 1, steps = 20000); prob(c1.k == 4)";
    assert!((numbers(islands)[0] - 0.4).abs() < 0.03);
    assert!(numbers("r ~ Exponential(rate = 1); c1 = metropolis(r, width = 2); min(c1.r)")[0] > 0.0);
}

#[test]
fn a_gibbs_sampler_draws_from_the_full_conditionals() {
    // Each coordinate is an autoregression with coefficient 0.81, so 4000 draws are worth 4000 × 0.19 / 1.81 = 420.
    let got = numbers(&format!("{RIDGE}; g = gibbs(x, y, steps = 4000); cor(g.x, g.y); sd(g.y); ess(g.x)"));
    assert!((got[0] - 0.9).abs() < 0.025 && (got[1] - 1.0).abs() < 0.1 && (280.0..600.0).contains(&got[2]), "{got:?}");
    let shown = format!("{RIDGE}; g = gibbs(x, y, steps = 20, start = [3, 2]); steps(g); plot(x, y, path = g)");
    assert_prints(&shown, &["1 Normal(1.8, sd = 0.436)", "A chain goes from (3, 2) to"]);
}

#[test]
fn widths_stand_side_by_side_and_slides_reveal_the_steps() {
    let widths = format!("{NESTS}; all = metropolis(p, width = [0.01, 5], steps = 300)");
    assert_prints(
        &format!("{widths}; trace(all); acf(all); all"),
        &["With width = 0.01,", "With width = 5,", "width = 5, 300 draws are worth"],
    );
    let course = Course::with_lesson(&format!("## Steps\n\n{}", block(&format!("{widths}; steps(all[2], first = 4)"))));
    course.run(&["build", "--format", "html,slides"]).clean();
    let rows = |page: &str| course.read(page).matches("<tr class=\"fragment\">").count();
    assert_eq!([rows("output/lesson-slides.html"), rows("output/lesson.html")], [4, 0]);
    eval(&format!("{widths}; steps(all)")).exits(1).says("chain[1]");
}

#[test]
fn misuse_is_explained() {
    let cases = [
        (format!("{NESTS}; metropolis(p)"), "either `width` or `sd`"),
        (format!("{NESTS}; metropolis(p, width = 1, start = 2)"), "some density"),
        (format!("{NESTS}; metropolis(y, width = 1)"), "is known"),
        (format!("{NESTS}; metropolis(p, width = 1, steps = 1e9)"), "limit of 20,000"),
        (format!("{RIDGE}; gibbs(y)"), "also has the unknown `x`"),
        ("k ~ Poisson(3); metropolis(k, width = 0.5)".to_owned(), "moves by whole numbers"),
    ];
    for (block, message) in cases {
        eval(&block).exits(1).says(message);
    }
}
