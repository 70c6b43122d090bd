//! One connection. `hyper` speaks HTTP on it; this holds its requests to limits of size and time, and
//! gives each refusal an `error` in JSON, as every other has.

use std::error::Error;
use std::future::poll_fn;
use std::io;
use std::pin::{Pin, pin};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes, HttpBody, to_bytes};
use axum::http::header::{CONNECTION, TRANSFER_ENCODING};
use axum::http::{HeaderMap, Request, StatusCode};
use axum::response::IntoResponse;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, timeout};

use super::reply::Reply;
use lastpeg::base::lock;

/// The most bytes in a body, and in the request line and the headers.
const MAX_BODY: usize = 1 << 16;
const MAX_HEAD: usize = 1 << 18;

/// How long a client may take.
#[derive(Clone, Copy)]
pub struct Patience {
    /// To send a whole request, headers and body, or to take a reply.
    pub transfer: Duration,
    /// Between a reply and its next request.
    pub idle: Duration,
}

/// What a connection is waiting for, in the order of one request.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Awaited {
    FirstRequest,
    NextRequest,
    RequestLine,
    Headers,
    Body,
    /// The only wait that is the server's, and not the client's.
    Answer,
    Delivery,
}

/// Where a connection stands, and since when its client has had the turn.
#[derive(Clone)]
pub struct Exchange(Arc<Mutex<(Awaited, Instant)>>);

impl Exchange {
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new((Awaited::FirstRequest, Instant::now()))))
    }

    pub fn waiting_since(&self) -> Option<Instant> {
        let (awaited, since) = *lock(&self.0);
        (awaited != Awaited::Answer).then_some(since)
    }

    fn awaited(&self) -> Awaited {
        lock(&self.0).0
    }

    /// A request has one deadline from its first byte, so that a trickle of bytes does not put it off.
    fn advance(&self, next: Awaited) {
        let (awaited, since) = &mut *lock(&self.0);
        if !matches!(*awaited, Awaited::RequestLine | Awaited::Headers) {
            *since = Instant::now();
        }
        *awaited = next;
    }
}

pub async fn converse(stream: TcpStream, routes: Router, exchange: Exchange, patience: Patience) {
    drop(stream.set_nodelay(true));
    let mut socket = Watched { stream, exchange: exchange.clone(), refused: None };
    let is_late = answer_in_turn(&mut socket, routes, &exchange, patience).await.is_none();
    let Watched { mut stream, refused, .. } = socket;
    let refused = match (exchange.awaited(), refused) {
        (Awaited::RequestLine, Some(StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE)) => {
            Some(StatusCode::URI_TOO_LONG)
        }
        (Awaited::RequestLine | Awaited::Headers | Awaited::Body, None) if is_late => {
            Some(StatusCode::REQUEST_TIMEOUT)
        }
        _ => refused,
    };
    let part = async {
        if let Some(status) = refused {
            stream.write_all(&refusal(status).parting()).await?;
        }
        // Closing with bytes unread resets the connection, and the reply may be lost with it.
        stream.shutdown().await?;
        tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
    };
    // A connection that fails has nobody left to tell.
    drop(timeout(patience.transfer, part).await);
}

/// Answers requests until the connection ends, or gives `None` once the client is late.
async fn answer_in_turn(
    socket: &mut Watched,
    routes: Router,
    exchange: &Exchange,
    patience: Patience,
) -> Option<hyper::Result<()>> {
    let routes = &TowerToHyperService::new(routes);
    let answer = service_fn(|request: Request<Incoming>| {
        Box::pin(async move {
            exchange.advance(Awaited::Body);
            let (head, body) = request.into_parts();
            let body = whole_body(&head.headers, body).await;
            exchange.advance(Awaited::Answer);
            let response = match body {
                Ok(body) => routes.call(Request::from_parts(head, Body::from(body))).await,
                Err(status) => Ok(([(CONNECTION, "close")], refusal(status)).into_response()),
            };
            exchange.advance(Awaited::Delivery);
            response
        })
    });
    let mut http = http1::Builder::new();
    http.half_close(true).max_buf_size(MAX_HEAD);
    let mut connection = http.serve_connection(TokioIo::new(socket), answer);
    let mut alarm = pin!(sleep(patience.transfer));
    poll_fn(|cx| {
        if let Poll::Ready(ended) = connection.poll_without_shutdown(cx) {
            return Poll::Ready(Some(ended));
        }
        let Some(since) = exchange.waiting_since() else { return Poll::Pending };
        let is_idle = exchange.awaited() == Awaited::NextRequest;
        alarm.as_mut().reset(since + if is_idle { patience.idle } else { patience.transfer });
        alarm.as_mut().poll(cx).map(|()| None)
    })
    .await
}

async fn whole_body(headers: &HeaderMap, body: Incoming) -> Result<Bytes, StatusCode> {
    let mut codings = headers.get_all(TRANSFER_ENCODING).iter();
    if !codings.all(|coding| coding.as_bytes().eq_ignore_ascii_case(b"chunked")) {
        return Err(StatusCode::BAD_REQUEST);
    } else if body.size_hint().lower() > MAX_BODY as u64 {
        return Err(StatusCode::PAYLOAD_TOO_LARGE);
    }
    to_bytes(Body::new(body), MAX_BODY).await.map_err(|error| {
        let mut causes = std::iter::successors(error.source(), |&cause| cause.source());
        match causes.find_map(<dyn Error>::downcast_ref).map(io::Error::kind) {
            Some(io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData) => {
                StatusCode::BAD_REQUEST
            }
            _ => StatusCode::PAYLOAD_TOO_LARGE,
        }
    })
}

fn refusal(status: StatusCode) -> Reply {
    let fault = match status {
        StatusCode::REQUEST_TIMEOUT => "was too slow to arrive",
        StatusCode::PAYLOAD_TOO_LARGE => &format!("is cut short or longer than {MAX_BODY} bytes"),
        StatusCode::URI_TOO_LONG => "has too long a target",
        StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE => "has too many headers, or too long a header",
        _ => "is not valid HTTP",
    };
    Reply::error(status, format_args!("the request {fault}"))
}

/// A socket that keeps its [`Exchange`] up to date with what passes.
struct Watched {
    stream: TcpStream,
    exchange: Exchange,
    /// The status of the bare reply that `hyper` gave to a head that it could not parse. That reply is
    /// held back, for one with a body to go in its place.
    refused: Option<StatusCode>,
}

impl AsyncRead for Watched {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(cx, buffer))?;
        let new = &buffer.filled()[before..];
        if !new.is_empty() && self.exchange.awaited() < Awaited::Headers {
            let has_line = new.contains(&b'\n');
            self.exchange.advance(if has_line { Awaited::Headers } else { Awaited::RequestLine });
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Watched {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        if self.exchange.awaited() >= Awaited::Body {
            return Pin::new(&mut self.stream).poll_write(cx, bytes);
        }
        let status = bytes.split(|&byte| byte == b' ').nth(1);
        self.refused = status.and_then(|digits| StatusCode::from_bytes(digits).ok());
        Poll::Ready(Ok(bytes.len()))
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if self.exchange.awaited() == Awaited::Delivery {
            self.exchange.advance(Awaited::NextRequest);
        }
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}

#[cfg(test)]
mod tests {
    use axum::http::Uri;
    use tokio::io::AsyncReadExt;
    use tokio::net::TcpListener;

    use super::*;

    const MOMENT: Duration = Duration::from_millis(500);

    /// All that a client hears when it sends `text`, `step` bytes at a time, and then says no more.
    fn heard(text: &str, step: usize, pause: Duration) -> String {
        let talk = async {
            let listener = TcpListener::bind("127.0.0.1:0").await?;
            let (mut hearing, mut saying) =
                TcpStream::connect(listener.local_addr()?).await?.into_split();
            let echo = async |uri: Uri, body: String| format!("<{}{body}>", uri.path());
            let patience = Patience { transfer: MOMENT, idle: MOMENT };
            let (stream, routes) = (listener.accept().await?.0, Router::new().fallback(echo));
            tokio::spawn(converse(stream, routes, Exchange::new(), patience));
            let pieces: Vec<_> = text.as_bytes().chunks(step).map(<[u8]>::to_vec).collect();
            tokio::spawn(async move {
                for piece in pieces {
                    drop(saying.write_all(&piece).await);
                    sleep(pause).await;
                }
                saying.forget();
            });
            let mut heard = String::new();
            hearing.read_to_string(&mut heard).await.map(|_| heard)
        };
        tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap()
            .block_on(talk)
            .unwrap()
    }

    #[test]
    fn a_client_that_stalls_anywhere_or_trickles_is_timed_out() {
        let request = "POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}";
        for sent in [1, 20, request.len() - 1] {
            let text = heard(&request[..sent], sent, Duration::ZERO);
            assert!(text.starts_with("HTTP/1.1 408 ") && text.contains("too slow"), "{sent}");
        }
        assert!(heard(request, 4, MOMENT / 5).starts_with("HTTP/1.1 408 "));
        assert_eq!(heard("", 1, Duration::ZERO), "");
    }

    #[test]
    fn one_connection_carries_several_requests_however_they_arrive() {
        let text = "POST /a?b HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}HEAD /b HTTP/1.1\r\n\r\n\
                    POST http://localhost/c HTTP/1.1\r\nTransfer-Encoding: Chunked\r\n\r\n\
                    2\r\nde\r\n1;x\r\nf\r\n0\r\nAfter: all\r\n\r\n\
                    POST /g HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\
                    Connection: close\r\n\r\nhGET /i HTTP/1.1\r\n\r\n";
        for step in [7, 20, text.len()] {
            let text = heard(text, step, Duration::ZERO);
            let counts = [" 200 OK", " 100 Continue", "<", "</a{}>", "</cdef>", "</gh>"];
            assert_eq!(counts.map(|part| text.matches(part).count()), [4, 1, 3, 1, 1, 1], "{text}");
        }
    }
}
