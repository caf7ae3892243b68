//! How many requests each address may make.

use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::refusal::Refusal;

/// Where a request came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Client(IpAddr);

#[derive(Debug)]
pub(crate) struct Rates {
    limiter: DefaultKeyedRateLimiter<Client>,
    rate: NonZeroU32,
}

impl Client {
    /// One machine commonly has a whole /64 of IPv6 addresses.
    pub(crate) fn at(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

impl Rates {
    pub(crate) fn new(rate: NonZeroU32) -> Self {
        // The limiter counts in nanoseconds.
        let pace = NonZeroU32::new(rate.get().min(1_000_000_000)).unwrap_or(rate);
        let quota = Quota::per_second(pace).allow_burst(pace.saturating_add(pace.get()));
        Self { limiter: RateLimiter::keyed(quota), rate }
    }

    pub(crate) fn charge(&self, client: Client) -> Result<(), Refusal> {
        self.limiter.check_key(&client).map_err(|_| {
            let rate = self.rate;
            Refusal::too_many(format_args!(
                "the limit is {rate} requests a second from one address"
            ))
        })
    }

    pub(crate) fn forget_the_quiet(&self) {
        self.limiter.retain_recent();
        self.limiter.shrink_to_fit();
    }
}
