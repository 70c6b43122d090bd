//! The argument POSITION.

use lastpeg::Error;
use lastpeg::peg::Board;

// Clap would take a doc comment for the description of the command.
#[derive(clap::Args)]
pub struct PositionArgs {
    /// A pattern's name, a number, a grid or its rows, a file, or - for standard input [default: the start]
    #[arg(allow_hyphen_values = true)]
    position: Option<String>,

    #[arg(hide = true)]
    rows: Vec<String>,
}

impl PositionArgs {
    pub fn is_input(&self) -> bool {
        self.position.as_deref() == Some("-")
    }

    /// The arguments as one text. Several are the rows of a grid, unless they are holes of `board`.
    pub fn text(&self, board: &Board) -> lastpeg::Result<Option<String>> {
        let all: Vec<_> = self.position.iter().chain(&self.rows).map(String::as_str).collect();
        // A grid may start with hyphens, so a misspelt flag gets as far as this.
        let is_flag = |text: &&&str| {
            let name = text.strip_prefix("--").or(text.strip_prefix('-')).unwrap_or_default();
            name.starts_with(char::is_alphabetic)
                && name.contains(|c: char| c.is_alphabetic() && !"xXoOPH".contains(c))
        };
        if let Some(flag) = all.first().filter(is_flag).filter(|_| all.len() > 1) {
            return Err(Error::input(format_args!("unexpected argument '{flag}'")));
        }
        let are_holes =
            all.iter().all(|it| it.split(',').all(|it| it.is_empty() || board.hole(it).is_ok()));
        Ok(self.position.as_ref().map(|_| all.join(if are_holes { " " } else { "/" })))
    }
}
