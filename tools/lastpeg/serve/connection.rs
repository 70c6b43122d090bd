//! Gives each connection a thread, and answers its requests in turn.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use super::reply::Reply;
use super::request::Request;

/// How long a client may take.
#[derive(Clone, Copy)]
pub struct Patience {
    /// To send a whole request, headers and body, or to take some of a reply.
    pub transfer: Duration,
    /// Between a reply and its next request.
    pub idle: Duration,
}

/// How long to wait when the system has no file or thread to spare.
const PAUSE: Duration = Duration::from_millis(50);

pub fn serve(
    listener: &TcpListener,
    patience: Patience,
    answer: impl Fn(&Request) -> Reply + Sync,
) {
    let answer = &answer;
    thread::scope(|scope| {
        for stream in listener.incoming() {
            let started = stream.and_then(|stream| {
                // A connection that fails has nobody left to tell.
                let work = move || drop(converse(&stream, patience, answer));
                thread::Builder::new().spawn_scoped(scope, work)
            });
            if started.is_err() {
                thread::sleep(PAUSE);
            }
        }
    });
}

fn converse(
    mut stream: &TcpStream,
    patience: Patience,
    answer: impl Fn(&Request) -> Reply,
) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(patience.transfer))?;
    let after = |time| Instant::now() + time;
    let mut input = BufReader::new(Timed { stream, deadline: after(patience.transfer) });
    while !input.fill_buf()?.is_empty() {
        input.get_mut().deadline = after(patience.transfer);
        let (reply, has_body, goes_on) = match Request::read(&mut input, stream) {
            Ok(request) => (answer(&request), request.method != "HEAD", request.keeps_alive()),
            Err(unread) => (unread.into(), true, false),
        };
        stream.write_all(reply.written(has_body, goes_on).as_bytes())?;
        if !goes_on {
            // Closing with bytes unread resets the connection, and the reply may be lost with it.
            stream.shutdown(Shutdown::Write)?;
            input.get_mut().deadline = after(patience.transfer);
            return io::copy(&mut input, &mut io::sink()).map(drop);
        }
        input.get_mut().deadline = after(patience.idle);
    }
    Ok(())
}

/// Has one deadline for all its reads, so that a trickle of bytes does not put it off.
struct Timed<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for Timed<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        loop {
            let left = self.deadline.saturating_duration_since(Instant::now());
            if left.is_zero() {
                return Err(io::ErrorKind::TimedOut.into());
            }
            self.stream.set_read_timeout(Some(left))?;
            match self.stream.read(bytes) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                read => return read,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// All that a client hears after it has sent `text`, and then says no more.
    fn heard(text: &str) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        client.write_all(text.as_bytes()).unwrap();
        let moment = Duration::from_millis(500);
        let patience = Patience { transfer: moment, idle: moment };
        let echo = |request: &Request| match request.body {
            Ok(_) => Reply::file("text/plain", format!("<{}>", request.path)),
            Err(unread) => unread.into(),
        };
        drop(converse(&listener.accept().unwrap().0, patience, echo));
        io::read_to_string(client).unwrap()
    }

    #[test]
    fn a_client_that_stalls_anywhere_is_timed_out() {
        let request = "POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}";
        for sent in [1, 20, request.len() - 1] {
            assert!(heard(&request[..sent]).starts_with("HTTP/1.1 408 "), "{sent}");
        }
        assert_eq!(heard(""), "");
    }

    #[test]
    fn one_connection_carries_several_requests() {
        let text = heard(
            "GET /a HTTP/1.1\r\n\r\nHEAD /b HTTP/1.1\r\n\r\n\
             POST /c HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 0\r\n\
             Connection: close\r\n\r\nGET /d HTTP/1.1\r\n\r\n",
        );
        let counts = [" 200 OK", " 100 Continue", "<", "</a>", "</c>"];
        assert_eq!(counts.map(|part| text.matches(part).count()), [3, 1, 2, 1, 1], "{text}");
    }
}
