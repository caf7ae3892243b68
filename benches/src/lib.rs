//! The work that the benchmarks time. Criterion and the table of ratios run the same list.

mod bots;
pub mod chess;
mod playout;
mod positions;

use piecepack_bots::Guided;
use piecepack_core::Game;
use piecepack_core::options::Settings;

/// One measurable piece of work.
pub struct Workload {
    /// What it is called in reports.
    pub name: String,
    /// How many steps, calls or positions one run handles.
    pub count: u64,
    /// Does the work once.
    pub run: Box<dyn FnMut()>,
}

impl Workload {
    fn new(name: impl Into<String>, count: usize, run: impl FnMut() + 'static) -> Self {
        Self { name: name.into(), count: count as u64, run: Box::new(run) }
    }
}

impl std::fmt::Debug for Workload {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

/// A game's workloads.
#[derive(Debug)]
pub struct Suite {
    /// The game's name.
    pub game: &'static str,
    /// How many seats play by default.
    pub players: usize,
    /// Random playouts, counted in steps. The first draws its actions under the default options.
    pub playouts: Vec<Workload>,
    /// The bots, counted in games or playouts.
    pub bots: Vec<Workload>,
    /// Single calls, on positions from the stored games.
    pub calls: Vec<Workload>,
    /// Perft and listing, on the same positions.
    pub move_generation: Vec<Workload>,
}

/// The workloads of both games.
pub fn suites() -> [Suite; 2] {
    let mut sushi = suite::<choosy_sushi::Rules>(&["variant = \"hard\"", "players = 4"]);
    let kind_first = playout::run(
        "kind of turn first",
        rules(""),
        |rules: &choosy_sushi::Rules, state, stream| {
            rules.draw_kind_first(state, |count| stream.below(count))
        },
    );
    sushi.playouts.insert(2, kind_first);
    [sushi, suite::<under_the_cupboard::Rules>(&["players = 5"])]
}

fn suite<G: Guided>(other_options: &[&str]) -> Suite {
    let mut playouts =
        vec![playout::drawn("drawn", rules::<G>("")), playout::listed("listed", rules::<G>(""))];
    for options in other_options {
        playouts.push(playout::drawn(&format!("drawn, {options}"), rules::<G>(options)));
        playouts.push(playout::listed(&format!("listed, {options}"), rules::<G>(options)));
    }
    Suite {
        game: G::NAME,
        players: rules::<G>("").players(),
        playouts,
        bots: bots::workloads(rules::<G>("")),
        calls: positions::calls::<G>(),
        move_generation: positions::move_generation::<G>(),
    }
}

fn rules<G: Game>(options: &str) -> G {
    options
        .parse::<Settings>()
        .and_then(|settings| settings.build())
        .expect("the options are valid")
}
