//! A visitor's connection, and the bounds on the memory that all of them hold.
//!
//! An ordinary connection holds a few kilobytes. One is heavy if it has sent a large request, whose
//! buffer it keeps, or while its reader is behind. Only so many may be heavy at once.

use std::collections::BTreeMap;
use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::Notify;
use tokio::time::Sleep;

use super::threads::lock;

const LARGE_REQUEST_BYTES: usize = 8 << 10;

/// The heavy connections of a server.
#[derive(Debug)]
pub(crate) struct Heavy {
    most: usize,
    /// How long a reader may take nothing.
    patience: Duration,
    /// How to close each, the one that has been heavy longest first.
    by_age: Mutex<BTreeMap<u64, Arc<Notify>>>,
}

#[derive(Debug)]
pub(crate) struct Socket {
    stream: TcpStream,
    heavy: Arc<Heavy>,
    close: Arc<Notify>,
    /// How much has been read since the last answer.
    request_bytes: usize,
    has_large_buffer: bool,
    /// When to give up on a reader that is behind.
    stall: Option<Pin<Box<Sleep>>>,
    /// Its key among the heavy ones.
    age: Option<u64>,
}

impl Heavy {
    pub(crate) fn new(most: usize, patience: Duration) -> Arc<Self> {
        Arc::new(Self { most, patience, by_age: Mutex::default() })
    }
}

impl Socket {
    /// The socket, and a signal that it must be dropped to make room for others.
    pub(crate) fn new(stream: TcpStream, heavy: &Arc<Heavy>) -> (Self, Arc<Notify>) {
        let close = Arc::new(Notify::new());
        let socket = Self {
            stream,
            heavy: Arc::clone(heavy),
            close: Arc::clone(&close),
            request_bytes: 0,
            has_large_buffer: false,
            stall: None,
            age: None,
        };
        (socket, close)
    }

    fn set_heavy(&mut self, is_heavy: bool) {
        if is_heavy == self.age.is_some() {
            return;
        }
        let mut by_age = lock(&self.heavy.by_age);
        if let Some(age) = self.age.take() {
            // If it has been pushed out, its key may be another's by now.
            if by_age.get(&age).is_some_and(|close| Arc::ptr_eq(close, &self.close)) {
                by_age.remove(&age);
            }
            return;
        }
        let age = by_age.last_key_value().map_or(0, |(last, _)| last + 1);
        by_age.insert(age, Arc::clone(&self.close));
        self.age = Some(age);
        if by_age.len() > self.heavy.most
            && let Some((_, oldest)) = by_age.pop_first()
        {
            oldest.notify_one();
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        if self.stall.is_some() {
            // The system would otherwise keep what is unsent for minutes.
            let _ = self.stream.set_zero_linger();
        }
        self.set_heavy(false);
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let (socket, before) = (self.get_mut(), buffer.filled().len());
        ready!(Pin::new(&mut socket.stream).poll_read(context, buffer))?;
        socket.request_bytes += buffer.filled().len() - before;
        if socket.request_bytes >= LARGE_REQUEST_BYTES {
            socket.has_large_buffer = true;
            socket.set_heavy(true);
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Socket {
    fn poll_write_vectored(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let socket = self.get_mut();
        socket.request_bytes = 0;
        let written = Pin::new(&mut socket.stream).poll_write_vectored(context, slices);
        socket.set_heavy(written.is_pending() || socket.has_large_buffer);
        if written.is_ready() {
            socket.stall = None;
            return written;
        }
        let patience = socket.heavy.patience;
        let stall = socket.stall.get_or_insert_with(|| Box::pin(tokio::time::sleep(patience)));
        stall.as_mut().poll(context).map(|()| Err(io::ErrorKind::TimedOut.into()))
    }

    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

#[cfg(test)]
mod tests {
    use std::future::poll_fn;

    use futures_util::FutureExt;
    use tokio::net::TcpListener;

    use super::*;

    /// A socket, its signal, and the other end, which never reads.
    async fn connect(heavy: &Arc<Heavy>) -> (Socket, Arc<Notify>, TcpStream) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let reader = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let (socket, close) = Socket::new(listener.accept().await.unwrap().0, heavy);
        (socket, close, reader)
    }

    async fn write_for_ever(socket: &mut Socket) -> io::Error {
        loop {
            let write = poll_fn(|context| Pin::new(&mut *socket).poll_write(context, &[0; 9999]));
            if let Err(error) = write.await {
                return error;
            }
        }
    }

    #[tokio::test]
    async fn a_reader_that_takes_nothing_is_timed_out() {
        let (mut socket, _, _reader) = connect(&Heavy::new(1, Duration::from_millis(20))).await;
        assert_eq!(write_for_ever(&mut socket).await.kind(), io::ErrorKind::TimedOut);
    }

    #[tokio::test]
    async fn the_connection_that_has_been_heavy_longest_makes_room() {
        let heavy = Heavy::new(1, Duration::from_secs(3600));
        let (mut first, first_closed, sender) = connect(&heavy).await;
        let (mut second, second_closed, _reader) = connect(&heavy).await;
        sender.writable().await.unwrap();
        sender.try_write(&[0; LARGE_REQUEST_BYTES]).unwrap();
        let mut request = [0; LARGE_REQUEST_BYTES];
        let mut request = ReadBuf::new(&mut request);
        while request.remaining() > 0 {
            poll_fn(|context| Pin::new(&mut first).poll_read(context, &mut request)).await.unwrap();
        }
        assert!(first_closed.notified().now_or_never().is_none());
        tokio::select! {
            error = write_for_ever(&mut second) => panic!("{error}"),
            () = first_closed.notified() => {}
        }
        assert!(second_closed.notified().now_or_never().is_none());
    }
}
