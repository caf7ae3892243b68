//! Joining the log's entries into paragraphs, so that they leave room for the picture.

use piecepack_core::Actor;
use piecepack_table::LogEntry;

/// A paragraph for each run of one seat's steps and the rolls that follow them, with routine steps
/// left out.
pub(super) fn paragraphs(log: impl Iterator<Item = LogEntry>) -> Vec<String> {
    join(log.filter(|entry| !entry.routine).map(|entry| (entry.actor, entry.text)))
}

fn join(steps: impl Iterator<Item = (Actor, String)>) -> Vec<String> {
    let mut paragraphs: Vec<(Actor, String)> = Vec::new();
    for (actor, text) in steps {
        match paragraphs.last_mut() {
            Some((owner, paragraph)) if actor == *owner || actor == Actor::Chance => {
                paragraph.extend([" ", &text]);
            }
            _ => paragraphs.push((actor, text)),
        }
    }
    paragraphs.into_iter().map(|(_, paragraph)| paragraph).collect()
}

#[cfg(test)]
mod tests {
    use piecepack_core::Seat;

    use super::*;

    #[test]
    fn a_run_of_one_seats_steps_and_rolls_is_one_paragraph() {
        let (one, two, chance) = (Seat::ALL[0].into(), Seat::ALL[1].into(), Actor::Chance);
        let steps = [(chance, "A."), (one, "B."), (two, "C."), (chance, "D!"), (two, "E.")];
        let steps = steps.into_iter().map(|(actor, text)| (actor, text.to_owned()));
        assert_eq!(join(steps), ["A.", "B.", "C. D! E."]);
    }
}
