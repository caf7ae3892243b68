//! Breakthrough against Fairy-Stockfish, whose program it needs. First both count the games of seven
//! moves. Then they play at 10 ms a move, from 100 random openings played from each side.
//!
//! `cargo bench --bench fairy [SPEC]`, where the bot is by default `search:ms=10`. With `perft` for
//! the bot, they only count.

#[path = "../examples/breakthrough/rules.rs"]
mod rules;

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use piecepack_bots::{BotSpec, Decision, Guided};
use piecepack_core::{Game, Seat, Seed, Session, perft};

use rules::{Action, Rules};

type Failure = Box<dyn std::error::Error>;

const DEPTH: usize = 7;
const RACES: usize = 5;
const OPENINGS: u64 = 100;
const OPENING_MOVES: usize = 4;
/// Black, which is our seat 1, starts.
const VARIANT: &str = "[six:breakthrough]
maxRank = 6
maxFile = 6
startFen = pppppp/pppppp/6/6/PPPPPP/PPPPPP b 0 1
whiteFlag = *6
blackFlag = *1
";

impl Guided for Rules {
    type Guide = ();
    const LEARNED: &[u8] = include_bytes!("../examples/breakthrough/breakthrough.bot");
}

struct Fairy(Child, Lines<BufReader<ChildStdout>>);

impl Fairy {
    fn start() -> Result<Self, Failure> {
        let mut variants = tempfile::NamedTempFile::new()?;
        variants.write_all(VARIANT.as_bytes())?;
        let spawn = |name| Command::new(name).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child =
            spawn("fairy-stockfish").or_else(|_| spawn("/usr/games/fairy-stockfish"))?;
        let lines = BufReader::new(child.stdout.take().ok_or("no output")?).lines();
        let (mut fairy, path) = (Self(child, lines), variants.path().display());
        let set = format!(
            "setoption name VariantPath value {path}\nsetoption name UCI_Variant value six"
        );
        fairy.ask(&format!("uci\n{set}\nisready"), "readyok")?;
        Ok(fairy)
    }

    /// The rest of the first line of its answer that starts like this.
    fn ask(&mut self, commands: &str, start: &str) -> Result<String, Failure> {
        writeln!(self.0.stdin.as_ref().ok_or("no input")?, "{commands}")?;
        let mut lines = self.1.by_ref().map_while(Result::ok);
        Ok(lines
            .find_map(|line| Some(line.strip_prefix(start)?.to_owned()))
            .ok_or("Fairy-Stockfish has ended")?)
    }

    fn choose(&mut self, session: &Session<Rules>) -> Result<Action, Failure> {
        let moves = session.record().steps().iter().map(|step| step.action);
        let moves: String = moves.map(|Action::Move(from, to)| format!(" {from}{to}")).collect();
        let best =
            self.ask(&format!("position startpos moves{moves}\ngo movetime 10"), "bestmove ")?;
        Ok(Action::Move(best[..2].parse()?, best[2..4].parse()?))
    }
}

/// Each counts in turn, on one thread, and its best time stands.
fn race(fairy: &mut Fairy) -> Result<(), Failure> {
    let (rules, mut ours, mut theirs) = (Rules::default(), Duration::MAX, Duration::MAX);
    for _ in 0..RACES {
        let start = Instant::now();
        let count = perft(&rules, &rules.start(), std::hint::black_box(DEPTH), |_| true);
        let between = Instant::now();
        let other =
            fairy.ask(&format!("position startpos\ngo perft {DEPTH}"), "Nodes searched: ")?;
        (ours, theirs) = (ours.min(between - start), theirs.min(between.elapsed()));
        if count != Some(other.parse()?) {
            return Err(format!("we count {count:?}, and Fairy-Stockfish {other}").into());
        }
    }
    let ratio = theirs.div_duration_f64(ours);
    println!(
        "perft {DEPTH}: {ours:.2?} against Fairy-Stockfish's {theirs:.2?}, or {ratio:.1} times as fast"
    );
    Ok(())
}

fn main() -> Result<(), Failure> {
    let spec = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let (mut fairy, mut wins) = (Fairy::start()?, 0);
    race(&mut fairy)?;
    if spec.as_deref() == Some("perft") {
        return Ok(());
    }
    let spec = BotSpec::from_command_line(
        spec.as_deref().unwrap_or("search:ms=10"),
        Duration::from_secs(10),
    )?;
    for (opening, own) in (0..OPENINGS).flat_map(|it| [(it, Seat::ALL[0]), (it, Seat::ALL[1])]) {
        fairy.ask("ucinewgame\nisready", "readyok")?;
        let (mut session, mut bot) =
            (Session::new(Rules::default(), Seed::new(opening)), spec.build());
        let mut stream = Seed::new(opening).dice();
        while let Some(seat) = session.advance() {
            let action = match Decision::next_in(&session).ok_or("no decision")? {
                early if early.step() < OPENING_MOVES => {
                    stream.pick(early.legal()).ok_or("no move")?
                }
                decision if seat == own => decision.put_to(bot.as_mut())?,
                _ => fairy.choose(&session)?,
            };
            session.play(seat, action)?;
        }
        wins += u64::from(session.outcome().is_some_and(|outcome| outcome.winners().contains(own)));
    }
    println!("`{spec}` won {wins} of {} games against Fairy-Stockfish", 2 * OPENINGS);
    Ok(())
}
