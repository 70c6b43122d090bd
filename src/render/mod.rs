//! Boards for the terminal, and solutions and charts as SVG, PNG and GIF.

mod palette;
mod picture;
mod terminal;

pub use picture::Picture;
pub use terminal::board_text;
