//! A human's decision: showing it, and answering what is typed.

use std::io;
use std::path::{Path, PathBuf};

use piecepack_bots::BotSpec;
use piecepack_core::text::{self, Quoted};
use piecepack_core::{Seat, Seed, Viewer, notation};
use piecepack_table::{Picture, Prompt, SaveFile, Slip, Tint};

use super::command::{self, COMMANDS, Command, Typed};
use super::fitting::{QUESTION_ROWS, Sizes};
use super::host::{Flow, Host, sentence};
use super::keyboard::{self, Keyboard};
use super::story::Story;
use crate::failure::Failure;
use crate::layout;
use crate::program::command_line;

/// Piped input that plays nothing new in this many lines is taken to be endless.
const MOST_IDLE_LINES: usize = 10_000;

impl Host {
    /// Prompts until the game changes or the player quits.
    pub(super) fn ask(&mut self, seat: Seat) -> Result<Flow, Failure> {
        if let Some(flow) = self.hand_over(seat)? {
            return Ok(flow);
        }
        let (question, story) = (self.question(seat), self.untold(seat));
        let news = Sizes { full: story.page(), short: story.dense_page() };
        let mut flow = self.show(seat, &news, &question)?;
        if flow.is_none() {
            self.mark_told(seat);
        }
        let (cue, mut has_hinted) = (format!("seat {seat}> "), false);
        while flow.is_none() {
            let Some(line) = self.read(seat.into(), &cue)? else { return Ok(Flow::Quit) };
            let typed = Typed::read(&line);
            let is_hint = typed == Typed::Command(Command::Hint, "");
            flow = match typed {
                Typed::Nothing => None,
                Typed::Action(action) => match self.try_action(seat, action) {
                    Ok(()) => Some(Flow::GoOn),
                    Err(reason) => self.reply(seat, refusal(&reason), &question)?,
                },
                // Asked twice running, a hint is given whole, even if that pushes the board off.
                Typed::Command(Command::Hint, "") if !has_hinted => {
                    self.reply(seat, self.hint(seat)?, &question)?
                }
                Typed::Command(command, rest) => self.obey(seat, command, rest, &question.full)?,
            };
            has_hinted = is_hint && !has_hinted;
        }
        Ok(flow.unwrap_or(Flow::Quit))
    }

    /// Runs a command at a seat's prompt, and asks the question again.
    fn obey(
        &mut self,
        seat: Seat,
        command: Command,
        rest: &str,
        question: &Picture,
    ) -> Result<Option<Flow>, Failure> {
        let flow = self.run_command(command, rest, seat.into())?;
        // The question must not push off the picture that was asked for.
        let is_crowded = command == Command::Board
            && self.table.board(seat.into()).height() + QUESTION_ROWS > self.rows();
        if flow.is_none() && self.typed_ahead.is_none() && !is_crowded {
            self.screen.picture(question)?;
        }
        Ok(flow)
    }

    pub(super) fn read(&mut self, typist: Viewer, cue: &str) -> Result<Option<String>, Failure> {
        if let Some(line) = self.typed_ahead.take() {
            return Ok(Some(line));
        }
        self.has_asked = true;
        let (furthest, idle) = self.idle_input;
        let steps = self.table.step();
        self.idle_input = if steps > furthest { (steps, 0) } else { (furthest, idle + 1) };
        if keyboard::is_attended() {
            self.sync()?;
        } else if self.idle_input.1 >= MOST_IDLE_LINES {
            let cause =
                format!("reached the limit of {MOST_IDLE_LINES} lines that play nothing new");
            return Err(keyboard::refuse(cause));
        }
        let legal = typist.seat().map(|seat| self.table.legal(seat)).unwrap_or_default();
        self.keyboard.get_or_insert_with(Keyboard::new).read(&mut self.screen, typist, cue, legal)
    }

    /// Its short form lists the choices without their meanings.
    fn question(&self, seat: Seat) -> Sizes {
        let Some(prompt) = self.table.prompt(seat) else { return Picture::new().into() };
        let who = if self.humans().len() > 1 { format!("Seat {seat}: ") } else { String::new() };
        let mut full = Picture::new();
        layout::paragraph(&mut full, Tint::Strong, &(who + &prompt.question));
        let (mut short, rows) = (full.clone(), menu_of(&prompt));
        layout::menu(&mut full, &rows);
        let forms = text::list(rows.iter().map(|(form, _)| format!("`{form}`")), "or");
        layout::paragraph(&mut short, Tint::Plain, &format!("Type {forms}. `help` says more."));
        Sizes { full, short }
    }

    /// Plays an action, or answers why not.
    fn try_action(&mut self, seat: Seat, action: &str) -> Result<(), String> {
        match self.table.play(seat, action) {
            Ok(()) => {
                self.last_chooser = Some(seat);
                Ok(())
            }
            Err(Slip::UnknownWord { found, nearest, .. }) => {
                let known = command::names().map(|name| -> &str { name }).chain([&*nearest]);
                let advice = match text::near(&found, known) {
                    Some(near) => format!("the nearest is `{near}`"),
                    None => {
                        let verbs = self.verbs(seat);
                        format!("type {}", text::list(verbs.iter().map(|verb| Quoted(verb)), "or"))
                    }
                };
                Err(format!("unknown word {}; {advice}", Quoted(&found)))
            }
            Err(slip) => Err(slip.to_string()),
        }
    }

    /// The first word of each choice, and `help`.
    fn verbs(&self, seat: Seat) -> Vec<String> {
        let choices = self.table.prompt(seat).into_iter().flat_map(|prompt| prompt.choices);
        let mut verbs: Vec<_> =
            choices.map(|choice| notation::verb(&choice.form).to_owned()).collect();
        verbs.dedup();
        verbs.push("help".to_owned());
        verbs
    }

    /// Gives a reason, and stays at the prompt.
    pub(super) fn refuse_input(&mut self, reason: impl ToString) -> io::Result<Option<Flow>> {
        self.screen.lines(refusal(&reason.to_string()).lines())?;
        Ok(None)
    }

    /// Carries out a command, showing only what `viewer` knows. `None` stays at the prompt.
    pub(super) fn run_command(
        &mut self,
        command: Command,
        rest: &str,
        viewer: Viewer,
    ) -> Result<Option<Flow>, Failure> {
        if !rest.is_empty() && !matches!(command, Command::Save | Command::Help) {
            return Ok(self.refuse_input(format!(
                "that command takes nothing after it, not {}",
                Quoted(rest)
            ))?);
        }
        match command {
            Command::Quit => return Ok(Some(Flow::Quit)),
            Command::Undo => return Ok(self.undo(viewer.seat().or(self.last_chooser))?),
            Command::Auto => return Ok(self.delegate(viewer)?),
            Command::Save => self.save_copy(rest)?,
            Command::Help => return self.page(viewer, &self.help(viewer)),
            Command::Hint => match viewer.seat() {
                Some(seat) => self.screen.picture(&self.hint(seat)?)?,
                None => {
                    let reason = "a hint is for one seat's eyes, so ask at that seat's own prompt";
                    return Ok(self.refuse_input(reason)?);
                }
            },
            Command::Board => self.screen.picture(&self.table.board(viewer))?,
            Command::Score => self.screen.picture(&self.table.score_sheet(viewer))?,
            Command::Rules => return self.page(viewer, &plain(self.table.manual().trim_end())),
            Command::Log if self.table.log(viewer, 0).all(|news| news.routine) => {
                let nothing = match self.table.recorded().starts_midway() {
                    true => {
                        "There is nothing to tell since the position that the game started from."
                    }
                    false => "Nothing has happened yet but the set-up.",
                };
                self.screen.line(Tint::Plain, nothing)?;
            }
            Command::Log => return self.page(viewer, &Story::in_full(&*self.table, viewer).page()),
        }
        Ok(None)
    }

    fn help(&self, viewer: Viewer) -> Picture {
        let mut page = Picture::new();
        if let Some(prompt) = viewer.seat().and_then(|seat| self.table.prompt(seat)) {
            layout::paragraph(&mut page, Tint::Plain, &prompt.rule);
            page.line();
            layout::menu(&mut page, &menu_of(&prompt));
            page.line();
        }
        if let Some(example) = viewer.seat().and_then(|seat| example(&self.table.legal(seat))) {
            layout::paragraph(&mut page, Tint::Plain, &example);
        }
        let keys =
            "Tab completes a word, and the Up arrow recalls a line. These work at any prompt:";
        layout::paragraph(&mut page, Tint::Plain, keys);
        layout::menu(&mut page, &COMMANDS.map(|(_, form, meaning)| (form, meaning)));
        page
    }

    fn hint(&self, seat: Seat) -> Result<Picture, Failure> {
        if self.table.to_act() != Some(seat.into()) {
            return Ok(refusal("there is no decision of yours to advise on"));
        }
        // Not the game's seed, on which nothing that a seat is shown may depend.
        let hint = self.table.advise(&BotSpec::SEARCH, Seed::new(0));
        let hint = hint.map_err(|error| Failure::at("`hint`", error))?;
        Ok(hint.map(|hint| hint.picture()).unwrap_or_default())
    }

    fn undo(&mut self, seat: Option<Seat>) -> io::Result<Option<Flow>> {
        let Some(seat) = seat else {
            return self.refuse_input("there is no choice to take back here");
        };
        if let Err(error) = self.table.undo(seat) {
            return self.refuse_input(error);
        }
        self.told = self.told.map(|told| told.min(self.table.step()));
        self.told_openly = self.told_openly.min(self.table.step());
        self.delegated[seat.index()] = None;
        // The choice is not named, since it may be secret from whoever is looking.
        self.screen.line(Tint::Plain, "The last choice is taken back.")?;
        Ok(Some(Flow::GoOn))
    }

    fn delegate(&mut self, viewer: Viewer) -> io::Result<Option<Flow>> {
        let is_placing =
            |&seat: &Seat| self.table.prompt(seat).is_some_and(|prompt| prompt.placing);
        let Some(seat) = viewer.seat().filter(is_placing) else {
            return self
                .refuse_input("`auto` only finishes a run of placings, and this is not one");
        };
        let verb = self.table.legal(seat).first().map(|action| notation::verb(action).to_owned());
        self.delegated[seat.index()] = verb;
        self.last_chooser = Some(seat);
        Ok(Some(Flow::GoOn))
    }

    fn save_copy(&mut self, name: &str) -> Result<(), Failure> {
        self.sync()?;
        let path = typed_path(name);
        let is_own = |save: &SaveFile| same_file::is_same_file(save.path(), &path).unwrap_or(false);
        if name.is_empty() || (path.is_file() && self.save.as_ref().is_some_and(is_own)) {
            let lead = "The game is saved after every step. To go on with it later:";
            return Ok(self.suggest(lead, "play --resume")?);
        }
        match SaveFile::create(&path, &*self.table) {
            Ok(_) => {
                self.screen.line(Tint::Plain, "A copy is saved. To go on from this point:")?;
                self.screen.line(Tint::Strong, &command_line("play --resume", &path))?;
            }
            Err(error) => {
                self.screen.paragraph(Tint::Red, &format!("No copy is saved: {error}."))?
            }
        }
        Ok(())
    }
}

fn menu_of(prompt: &Prompt) -> Vec<(&str, &str)> {
    let choices = prompt.choices.iter().map(|choice| (&*choice.form, &*choice.meaning));
    choices
        .chain(prompt.placing.then_some(("auto", "let the computer place the rest for you")))
        .collect()
}

fn refusal(reason: &str) -> Picture {
    let mut page = Picture::new();
    layout::paragraph(&mut page, Tint::Red, &sentence(reason));
    page
}

fn plain(text: &str) -> Picture {
    let mut page = Picture::new();
    layout::paragraph(&mut page, Tint::Plain, text);
    page
}

/// How to type one of these actions.
fn example(legal: &[String]) -> Option<String> {
    let mut worded = legal.iter().filter_map(|action| action.split_once(' '));
    let Some((verb, rest)) = worded.next() else {
        return legal.first().map(|action| format!("Type a choice, such as `{action}`."));
    };
    let short = worded.all(|(other, _)| other == verb).then(|| format!(", or just `{rest}`"));
    Some(format!("Type a choice, such as `{verb} {rest}`{}.", short.unwrap_or_default()))
}

/// A file's name as a shell would take it: without quotes round it, and with `~` for home.
fn typed_path(name: &str) -> PathBuf {
    let unquote = |quote| name.strip_prefix(quote)?.strip_suffix(quote);
    let path = Path::new(unquote('"').or_else(|| unquote('\'')).unwrap_or(name));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
