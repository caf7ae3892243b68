//! Comparing a game with a stored trace from another implementation.

use super::Fault;
use crate::{Game, Record};

/// Checks a record against a compact trace, which has a line for each position.
///
/// A line is `ACTOR COUNT HASH`: who acts, how many actions there are, and in 8 hex digits the
/// 32-bit FNV-1a hash of their lines `ACTION WEIGHT\n`, sorted, with the weights in lowest terms.
/// At the end of a game it is `over WINNERS SCORES`, each a list like `[1, 3]`.
///
/// # Errors
///
/// The first line that differs.
pub fn check_trace<G: Game>(record: &Record<G>, trace: &str) -> Result<(), Fault> {
    let mut expected = trace.lines();
    super::at_every_step(record, |state| {
        let (line, expected) = (line(record.rules(), state), expected.next().unwrap_or("nothing"));
        let legal = || crate::notation::summarize(record.rules().legal(state));
        super::ensure!(
            line == expected,
            "the trace has `{expected}`, but the game `{line}`: {}",
            legal()
        );
        Ok(())
    })?;
    match expected.next() {
        Some(line) => {
            Err(Fault::new(record, usize::MAX, format!("the trace goes on with `{line}`")))
        }
        None => Ok(()),
    }
}

fn line<G: Game>(rules: &G, state: &G::State) -> String {
    if let Some(outcome) = rules.outcome(state) {
        let winners: Vec<u8> = outcome.winners().iter().map(u8::from).collect();
        return format!("over {winners:?} {:?}", outcome.scores());
    }
    let mut listed = Vec::new();
    rules.actions(state, |action, weight| listed.push((action, weight)));
    let divisor = listed.iter().fold(0, |divisor, &(_, weight)| gcd(divisor, weight)).max(1);
    let mut lines: Vec<_> =
        listed.iter().map(|(action, weight)| format!("{action} {}\n", weight / divisor)).collect();
    lines.sort();
    let hash = lines
        .concat()
        .bytes()
        .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    let actor = rules.to_act(state).map(|actor| actor.to_string()).unwrap_or_default();
    format!("{actor} {} {hash:08x}", listed.len())
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}
