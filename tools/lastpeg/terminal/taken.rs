//! Taking the terminal over, and giving it back however the game ends.

use std::io;

use crossterm::{event, execute, terminal};

/// The terminal in raw mode on its second screen.
pub struct Terminal;

impl Terminal {
    pub fn take() -> io::Result<Self> {
        #[cfg(unix)]
        watch_for_the_end()?;
        terminal::enable_raw_mode()?;
        let taken = Self;
        let (screen, wrap) = (terminal::EnterAlternateScreen, terminal::DisableLineWrap);
        execute!(io::stdout(), screen, wrap, event::EnableMouseCapture)?;
        Ok(taken)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

fn give_back() {
    let (screen, wrap) = (terminal::LeaveAlternateScreen, terminal::EnableLineWrap);
    // A terminal that refuses this has gone away.
    let _ = execute!(io::stdout(), event::DisableMouseCapture, wrap, screen);
    let _ = terminal::disable_raw_mode();
}

/// Ends the program by its signal once the terminal is given back. A terminal that closes without one
/// counts as a hang-up, since reading its events would never return.
#[cfg(unix)]
fn watch_for_the_end() -> io::Result<()> {
    use std::io::IsTerminal;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::thread;
    use std::time::Duration;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let caught = Arc::new(AtomicUsize::new(0));
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        signal_hook::flag::register_usize(signal, caught.clone(), signal as usize)?;
    }
    let watch = move || {
        let signal = loop {
            match caught.load(Ordering::Relaxed) {
                0 if io::stdin().is_terminal() => thread::sleep(Duration::from_millis(50)),
                0 => break SIGHUP,
                signal => break signal as i32,
            }
        };
        // The game must not draw again.
        let _screen = io::stdout().lock();
        give_back();
        drop(signal_hook::low_level::emulate_default_handler(signal));
    };
    thread::Builder::new().spawn(watch).map(drop)
}
