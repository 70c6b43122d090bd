//! From spots to lines of text.

use crossterm::style::Stylize;

/// Some text at a place of the drawing: a pile, a hole or a label. Spots must not overlap.
pub struct Patch {
    pub column: usize,
    pub line: usize,
    /// Of characters that are one column wide. With a space at either end, it can be marked as
    /// chosen even without colour.
    pub text: String,
    pub ink: Ink,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Red,
    Green,
    Yellow,
    Faint,
}

/// The spots that stand out, by their indexes.
#[derive(Default)]
pub struct Marks {
    /// Where Enter would act.
    pub cursor: Option<usize>,
    /// The source that was chosen, or where the source under the cursor can go.
    pub related: Vec<usize>,
    /// The sources that can move.
    pub movable: Vec<usize>,
}

pub fn draw(spots: &[Patch], marks: &Marks, colour: bool) -> Vec<String> {
    let mut order: Vec<_> = spots.iter().enumerate().collect();
    order.sort_by_key(|(_, spot)| (spot.line, spot.column));
    let (mut lines, mut column) = (Vec::<String>::new(), 0);
    for (index, spot) in order {
        if spot.line >= lines.len() {
            lines.resize(spot.line + 1, String::new());
            column = 0;
        }
        lines[spot.line] += &" ".repeat(spot.column.saturating_sub(column));
        lines[spot.line] += &inked(spot, index, marks, colour);
        column = spot.column + spot.text.chars().count();
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

/// Breaks text at spaces into lines that fit.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.split('\n') {
        let mut line = String::new();
        for word in paragraph.split_inclusive(' ') {
            if !line.is_empty() && line.chars().chain(word.trim_end().chars()).count() >= width {
                lines.push(std::mem::take(&mut line));
            }
            line += word;
        }
        lines.push(line);
    }
    lines
}

fn inked(spot: &Patch, index: usize, marks: &Marks, colour: bool) -> String {
    let (is_cursor, is_related) = (marks.cursor == Some(index), marks.related.contains(&index));
    let text = match spot.text.strip_prefix(' ').and_then(|text| text.strip_suffix(' ')) {
        Some(inner) if is_cursor => format!("[{inner}]"),
        Some(inner) if is_related => format!("({inner})"),
        _ => spot.text.clone(),
    };
    if !colour {
        return text;
    }
    let styled = match spot.ink {
        Ink::Plain => text.stylize(),
        Ink::Red => text.red(),
        Ink::Green => text.green(),
        Ink::Yellow => text.dark_yellow(),
        Ink::Faint => text.dim(),
    };
    let stands_out = is_related || marks.movable.contains(&index);
    let styled = if stands_out { styled.bold() } else { styled };
    if is_cursor { styled.reverse() } else { styled }.to_string()
}
