//! Play on the whole screen, with keys and the mouse.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, queue};

use super::advice::{Advice, Level};
use super::adviser::Adviser;
use super::drawing::{Marks, Patch, draw, wrapped};
use super::session::{Flow, MAX_LINE, Session};
use super::taken::Terminal;
use lastpeg::coach::{Listener, Progress, State, Watch};
use lastpeg::formats::one_line;

const KEYS: &str = "Use the arrows and Enter, click, or type a move, hint, undo, help or quit.";

/// The lines above the drawing.
const TOP: usize = 2;

/// How long each move shows when several are played at once.
const PACE: Duration = Duration::from_millis(150);

/// How long the coach may think before the screen says so, and how often it says so again.
const MOMENT: Duration = Duration::from_millis(100);

const CLICK: MouseEventKind = MouseEventKind::Down(MouseButton::Left);

pub fn play(title: &str, session: &mut Session, colour: bool) -> anyhow::Result<()> {
    let taken = Terminal::take()?;
    let (typed, early) = (String::new(), VecDeque::new());
    Screen { title, session, colour, typed, early, adviser: None, source: None, cursor: None }
        .run()?;
    drop(taken);
    // The screen is gone, so leave a record of the game.
    let mut out = io::stdout();
    writeln!(out, "{title}: {}.", session.summary())?;
    if !session.played().is_empty() {
        writeln!(out, "{}", session.played().join(" "))?;
    }
    Ok(())
}

/// Columns and lines.
fn size() -> (usize, usize) {
    let known = terminal::size().ok().filter(|&(columns, lines)| columns > 0 && lines > 0);
    known.map_or((80, 24), |(columns, lines)| (columns.into(), lines.into()))
}

/// Replaces what is on the screen.
fn paint(lines: &[String]) -> io::Result<()> {
    let mut frame = Vec::new();
    for (line, number) in lines.iter().zip(0..) {
        queue!(frame, cursor::MoveTo(0, number))?;
        write!(frame, "{line}{}", Clear(ClearType::UntilNewLine))?;
    }
    queue!(frame, Clear(ClearType::FromCursorDown))?;
    let mut out = io::stdout().lock();
    out.write_all(&frame)?;
    out.flush()
}

/// `top`, which is the title and the drawing, with `text` below it. On a screen that is too short
/// the drawing gives way from below, so its top stays put.
fn page(mut top: Vec<String>, text: Vec<String>) -> Vec<String> {
    let height = size().1;
    top.truncate(height.saturating_sub(text.len()));
    top.extend_from_slice(&text[text.len().saturating_sub(height)..]);
    top
}

fn waiting(progress: &Progress) -> String {
    let note =
        progress.note.as_ref().map_or(String::new(), |note| format!("({})\n", one_line(note)));
    let done = progress.done.map_or(String::new(), |done| {
        let filled = (done * 20.0) as usize;
        format!(" {}{} {:.0}%", "█".repeat(filled), "░".repeat(20 - filled), done * 100.0)
    });
    format!("The coach is thinking…{done}\n{note}Esc stops it.")
}

fn is_quit(key: KeyEvent) -> bool {
    key.modifiers == KeyModifiers::CONTROL && matches!(key.code, KeyCode::Char('c' | 'd'))
}

/// Waits out `time`, unless a key is pressed or something is clicked. That event is added to `early`.
/// The mouse's mere movements are events too, and are passed over.
fn interrupted_within(time: Duration, early: &mut VecDeque<Event>) -> io::Result<bool> {
    let end = Instant::now() + time;
    while Instant::now() < end && event::poll(end.saturating_duration_since(Instant::now()))? {
        let event = event::read()?;
        let is_click = matches!(event, Event::Mouse(mouse) if mouse.kind == CLICK);
        if is_click || event.is_key_press() {
            early.push_back(event);
            return Ok(true);
        }
    }
    Ok(false)
}

struct Screen<'a, 'b> {
    title: &'a str,
    session: &'a mut Session<'b>,
    colour: bool,
    typed: String,
    /// What came while the coach was thinking.
    early: VecDeque<Event>,
    /// While the advice on this state is unfinished.
    adviser: Option<Adviser>,
    /// The spot that was chosen to move.
    source: Option<usize>,
    cursor: Option<usize>,
}

impl Screen<'_, '_> {
    fn run(&mut self) -> anyhow::Result<()> {
        loop {
            self.consult()?;
            self.settle_cursor();
            self.show()?;
            if self.adviser.is_some() && self.early.is_empty() && !event::poll(MOMENT)? {
                continue;
            }
            match self.early.pop_front().map_or_else(event::read, Ok)? {
                Event::Key(key) if !key.is_release() => match self.press(key)? {
                    Flow::Quit => return Ok(()),
                    Flow::Changed | Flow::Unchanged => {}
                },
                Event::Mouse(mouse) if mouse.kind == CLICK => {
                    self.click(mouse.column.into(), mouse.row.into())?;
                }
                _ => {}
            }
        }
    }

    /// Takes what the coach has to say so far. A new state gets a moment, which is mostly enough.
    fn consult(&mut self) -> lastpeg::Result<()> {
        let session = &mut *self.session;
        let patience = if session.advice.is_none() { MOMENT } else { Duration::ZERO };
        let advice = session.advice.get_or_insert_with(|| {
            self.adviser = Some(Adviser::start(session.game.clone(), session.level));
            Advice::default()
        });
        if let Some(adviser) = &self.adviser
            && adviser.update(advice, patience)?
        {
            self.adviser = None;
        }
        Ok(())
    }

    fn press(&mut self, key: KeyEvent) -> anyhow::Result<Flow> {
        let control = key.modifiers == KeyModifiers::CONTROL;
        match key.code {
            _ if is_quit(key) => return Ok(Flow::Quit),
            KeyCode::Char('j') if control => return self.enter(),
            KeyCode::Enter => return self.enter(),
            KeyCode::Char(' ') if self.typed.is_empty() => return self.enter(),
            KeyCode::Char('h') if control => drop(self.typed.pop()),
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Char(typed)
                if !control && !typed.is_control() && self.typed.len() < MAX_LINE =>
            {
                self.typed.push(typed)
            }
            KeyCode::Esc
                if self.adviser.is_some() && self.typed.is_empty() && self.source.is_none() =>
            {
                let words = "The coach is off. Type coach verdict to call it back.".to_owned();
                (self.adviser, self.session.level) = (None, Level::Off);
                self.session.advice = Some(Advice::unknown(words));
            }
            KeyCode::Esc => {
                self.typed.clear();
                self.session.message.clear();
                self.cursor = self.source.take().or(self.cursor);
            }
            KeyCode::Left | KeyCode::BackTab => self.step_cursor(false),
            KeyCode::Right | KeyCode::Tab => self.step_cursor(true),
            KeyCode::Up => self.change_line(false),
            KeyCode::Down => self.change_line(true),
            _ => {}
        }
        Ok(Flow::Unchanged)
    }

    fn enter(&mut self) -> anyhow::Result<Flow> {
        if self.typed.is_empty() {
            self.cursor.map_or(Ok(()), |spot| self.choose(spot, false))?;
            return Ok(Flow::Unchanged);
        }
        let (line, before) = (std::mem::take(&mut self.typed), self.session.played().len());
        self.session.message.clear();
        let flow = self.thinking(|session, listener| session.obey(&line, listener))?;
        self.source = None;
        let hint = self.session.hint.as_ref();
        if let Some((source, destination)) =
            hint.and_then(|h| self.ends_of(self.session.state(), h))
        {
            (self.source, self.cursor) = (Some(source), Some(destination));
        }
        if self.session.played().len() > before + 1 {
            self.show_moves_from(before)?;
        }
        Ok(flow)
    }

    /// Runs `work` on another thread. If it takes long, this one shows its progress and lets the
    /// user stop it.
    fn thinking<T: Send>(
        &mut self,
        work: impl FnOnce(&mut Session, &Arc<dyn Listener>) -> lastpeg::Result<T> + Send,
    ) -> anyhow::Result<T> {
        let top = self.top(self.session.state(), &Marks::default());
        let (watch, (sender, answer)) = (Arc::<Watch>::default(), mpsc::channel());
        let (listener, session, early): (Arc<dyn Listener>, _, _) =
            (watch.clone(), &mut *self.session, &mut self.early);
        let mut wait = || loop {
            match answer.recv_timeout(MOMENT) {
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                answer => return Ok(answer??),
            }
            paint(&page(
                top.clone(),
                wrapped(&format!("\n{}", waiting(&watch.latest())), size().0),
            ))?;
            while event::poll(Duration::ZERO)? {
                let event = event::read()?;
                let key = event.as_key_press_event();
                if key.is_some_and(|key| key.code == KeyCode::Esc || is_quit(key)) {
                    watch.stop_at(Instant::now());
                }
                early.push_back(event);
            }
        };
        thread::scope(|scope| {
            scope.spawn(move || drop(sender.send(work(session, &listener))));
            // A terminal that has gone away is not kept waiting for.
            wait().inspect_err(|_| watch.stop_at(Instant::now()))
        })
    }

    /// Shows each move in turn, until a key is pressed or something is clicked.
    fn show_moves_from(&mut self, first: usize) -> io::Result<()> {
        let line = self.session.played().iter().zip(self.session.game.states());
        for (played, state) in line.skip(first) {
            let (cursor, destination) = self.ends_of(state, played).unzip();
            let marks = Marks { cursor, related: Vec::from_iter(destination), movable: vec![] };
            let summary = self.session.notation.summary(state);
            let text = vec![String::new(), format!("{summary}. {played}")];
            paint(&page(self.top(state, &marks), text))?;
            if interrupted_within(PACE, &mut self.early)? {
                break;
            }
        }
        Ok(())
    }

    fn click(&mut self, column: usize, line: usize) -> anyhow::Result<()> {
        let is_hit = |spot: &Patch| {
            let columns = spot.column..spot.column + spot.text.chars().count();
            spot.line + TOP == line && columns.contains(&column)
        };
        let hit = self.spots().iter().position(is_hit);
        if hit.is_none_or(|spot| !self.choices().contains(&spot)) {
            self.source = None;
        }
        hit.map_or(Ok(()), |spot| self.choose(spot, true))
    }

    /// Takes a spot as the source or, once there is one, as the destination. Enter plays a source's
    /// only move at once. A click does not, or the click on its destination would start another.
    fn choose(&mut self, spot: usize, is_click: bool) -> anyhow::Result<()> {
        let state = self.session.state();
        let mut moves: Vec<_> = state.legal.iter().map(|open| open.name.clone()).collect();
        moves.retain(|open| match (self.source, self.ends_of(state, open)) {
            (Some(source), ends) => ends == Some((source, spot)),
            (None, ends) => ends.is_some_and(|(source, _)| source == spot),
        });
        let is_settled = moves.len() == 1 && (self.source.is_some() || !is_click);
        self.source = (!is_settled && !moves.is_empty()).then_some(spot);
        self.cursor = Some(spot);
        self.session.message = match moves.len() {
            0 => "Nothing can move from there.".to_owned(),
            _ if is_settled => self.session.play(&moves)?,
            _ => "Choose where it goes. Esc goes back.".to_owned(),
        };
        Ok(())
    }

    fn spots(&self) -> Vec<Patch> {
        self.session.notation.spots(self.session.state(), size().0)
    }

    /// The spots where a move starts and ends, if it is legal.
    fn ends_of(&self, state: &State, name: &str) -> Option<(usize, usize)> {
        let open = state.legal.iter().find(|open| open.name == name)?;
        let spot = |name| self.session.notation.spot(state, name);
        spot(&open.from).zip(spot(&open.to))
    }

    fn ends(&self) -> impl Iterator<Item = (usize, usize)> {
        let state = self.session.state();
        state.legal.iter().filter_map(|open| self.ends_of(state, &open.name))
    }

    fn destinations(&self, source: usize) -> Vec<usize> {
        self.ends().filter(|ends| ends.0 == source).map(|ends| ends.1).collect()
    }

    /// Where the cursor may rest, in reading order.
    fn choices(&self) -> Vec<usize> {
        let spots = self.spots();
        let mut choices = match self.source {
            Some(source) => self.destinations(source),
            None => self.ends().map(|ends| ends.0).collect(),
        };
        choices.sort_by_key(|&spot| (spots[spot].line, spots[spot].column));
        choices.dedup();
        choices
    }

    fn settle_cursor(&mut self) {
        let near = self.cursor.unwrap_or(0);
        self.cursor = self.choices().into_iter().min_by_key(|spot| spot.abs_diff(near));
    }

    fn step_cursor(&mut self, forward: bool) {
        let choices = self.choices();
        if let Some(at) = choices.iter().position(|&spot| Some(spot) == self.cursor) {
            let step = if forward { 1 } else { choices.len() - 1 };
            self.cursor = Some(choices[(at + step) % choices.len()]);
        }
    }

    fn change_line(&mut self, down: bool) {
        let spots = self.spots();
        let Some(from) = self.cursor.map(|spot| &spots[spot]) else { return };
        let is_that_way = |to: &Patch| if down { to.line > from.line } else { to.line < from.line };
        let distance = |to: &Patch| (to.line.abs_diff(from.line), to.column.abs_diff(from.column));
        let that_way = self.choices().into_iter().filter(|&spot| is_that_way(&spots[spot]));
        self.cursor = that_way.min_by_key(|&spot| distance(&spots[spot])).or(self.cursor);
    }

    fn marks(&self) -> Marks {
        let related = match (self.source, self.cursor) {
            (Some(source), _) => vec![source],
            (None, cursor) => cursor.map_or(Vec::new(), |source| self.destinations(source)),
        };
        Marks { cursor: self.cursor, related, movable: self.choices() }
    }

    fn top(&self, state: &State, marks: &Marks) -> Vec<String> {
        let mut lines = vec![self.title.to_owned(), String::new()];
        lines.extend(draw(&self.session.notation.spots(state, size().0), marks, self.colour));
        lines
    }

    /// The advice, with the labels that it speaks of where there is `room` for them.
    fn said(&self, advice: &Advice, width: usize, room: usize) -> Vec<String> {
        let mut lines = advice.lines(width, room, self.colour);
        let labels = self.session.labelled(advice.reason.as_ref());
        if labels.is_empty() {
            return lines;
        }
        if self.session.message.ends_with(&labels.join("\n")) {
            // The reply to `why` says it all.
            lines.clear();
        } else if lines.len() + labels.len() <= room {
            lines.extend(labels);
        } else {
            lines.push("Type why to see the proof on the board.".to_owned());
        }
        lines
    }

    fn show(&self) -> io::Result<()> {
        let ((width, height), session) = (size(), &*self.session);
        let top = self.top(session.state(), &self.marks());
        let mut text = wrapped(&format!("\n{}", session.status()), width);
        let message = Some(&session.message[..]).filter(|text| !text.is_empty());
        let mut message = wrapped(message.unwrap_or(KEYS), width);
        if let Some(adviser) = &self.adviser {
            message.splice(..0, wrapped(&waiting(&adviser.progress()), width));
        }
        let room = height.saturating_sub(top.len() + text.len() + message.len() + 1);
        text.extend(session.advice.iter().flat_map(|advice| self.said(advice, width, room)));
        text.extend(message);
        text.push(format!("> {}", self.typed));
        paint(&page(top, text))
    }
}
