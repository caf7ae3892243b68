//! Joining the news into paragraphs, so that it leaves room for the picture.

use piecepack_table::LogEntry;

/// A paragraph for each run of sentences about one seat, with routine steps left out.
pub(super) fn paragraphs(news: impl Iterator<Item = LogEntry>) -> Vec<String> {
    join(news.filter(|news| !news.routine).map(|news| news.text))
}

fn join(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut paragraphs: Vec<String> = Vec::new();
    // Whether the last step was told in one sentence, which the next may then go on with.
    let mut is_open = false;
    for text in texts {
        match (paragraphs.last_mut(), subject(&text)) {
            (Some(last), Some(who)) if subject(last) == Some(who) && is_open => {
                last.pop();
                *last += &format!(";{}", &text[who.len()..]);
            }
            (Some(last), Some(who)) if subject(last) == Some(who) => *last += &format!(" {text}"),
            _ => paragraphs.push(text.clone()),
        }
        is_open = text.strip_suffix('.').is_some_and(|clause| !clause.contains(['.', '!']));
    }
    paragraphs
}

/// The "You" or "Seat 2" that starts a text.
fn subject(text: &str) -> Option<&str> {
    let mut words = text.split(' ');
    match (words.next()?, words.next()?) {
        ("You", _) => Some("You"),
        ("Seat", number) => text.get(.."Seat ".len() + number.len()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_of_one_seats_steps_is_one_paragraph() {
        let texts = ["You passed.", "Seat 2 bid 1.", "Seat 2 rolled 3. You won.", "Seat 2 left."];
        assert_eq!(
            join(texts.map(String::from).into_iter()),
            ["You passed.", "Seat 2 bid 1; rolled 3. You won. Seat 2 left."]
        );
    }
}
