//! What each address has taken of the server.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use super::Limits;
use crate::net::{
    bucket::Bucket,
    protocol::{Cause, Refused, refuse},
};

const WRONG_CODES_AT_ONCE: u32 = 10;
const WRONG_CODE_EVERY: Duration = Duration::from_secs(30);
const HOUR: Duration = Duration::from_secs(3600);

pub struct Quotas {
    limits: Limits,
    usage: Mutex<Usage>,
}

#[derive(Default)]
struct Usage {
    connections: usize,
    by_network: HashMap<IpAddr, Quota>,
}

struct Quota {
    connections: usize,
    rooms: Bucket,
    wrong_codes: Bucket,
}

/// A connection counts for as long as this is kept.
pub struct Admission<'a> {
    quotas: &'a Quotas,
    address: IpAddr,
}

/// Whoever has one address of IPv6 has the whole of its /64.
fn network(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

fn try_again(wait: Duration) -> String {
    format!("try again in {}", humantime::format_duration(Duration::from_secs(wait.as_secs() + 1)))
}

impl Quotas {
    pub fn new(limits: &Limits) -> Self {
        Self { limits: limits.clone(), usage: Mutex::default() }
    }

    fn usage(&self) -> MutexGuard<'_, Usage> {
        self.usage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn of<'a>(&self, usage: &'a mut Usage, address: IpAddr) -> &'a mut Quota {
        let rooms = self.limits.rooms_per_hour;
        usage.by_network.entry(network(address)).or_insert_with(|| Quota {
            connections: 0,
            rooms: Bucket::new(rooms, HOUR / rooms),
            wrong_codes: Bucket::new(WRONG_CODES_AT_ONCE, WRONG_CODE_EVERY),
        })
    }

    pub fn connections(&self) -> usize {
        self.usage().connections
    }

    pub fn admit(&self, address: IpAddr) -> Result<Admission<'_>, Refused> {
        let Limits { max_connections, max_per_address, .. } = self.limits;
        let mut usage = self.usage();
        if usage.connections >= max_connections {
            let why = format!("the server has its limit of {max_connections} connections");
            return refuse(Cause::Unavailable, why);
        }
        let quota = self.of(&mut usage, address);
        if quota.connections >= max_per_address {
            let why = format!("your address has its limit of {max_per_address} connections");
            return refuse(Cause::Unavailable, why);
        }
        quota.connections += 1;
        usage.connections += 1;
        Ok(Admission { quotas: self, address })
    }

    pub fn take_room(&self, address: IpAddr) -> Result<(), Refused> {
        let mut usage = self.usage();
        let rooms = &mut self.of(&mut usage, address).rooms;
        if rooms.take() {
            return Ok(());
        }
        let (most, again) = (self.limits.rooms_per_hour, try_again(rooms.wait()));
        refuse(Cause::Limit, format!("an address may make {most} rooms in an hour: {again}"))
    }

    /// Looks a code up, unless the address has tried too many wrong ones.
    pub fn try_code<T>(
        &self,
        address: IpAddr,
        look_up: impl FnOnce() -> Option<T>,
    ) -> Result<Option<T>, Refused> {
        let mut usage = self.usage();
        let tries = &mut self.of(&mut usage, address).wrong_codes;
        if !tries.take() {
            return refuse(
                Cause::Limit,
                format!("too many wrong codes: {}", try_again(tries.wait())),
            );
        }
        let found = look_up();
        if found.is_some() {
            tries.give_back(1);
        }
        Ok(found)
    }

    /// Forgets the addresses that owe nothing.
    pub fn tidy(&self) {
        self.usage().by_network.retain(|_, quota| {
            quota.connections > 0 || !quota.rooms.is_full() || !quota.wrong_codes.is_full()
        });
    }
}

impl Drop for Admission<'_> {
    fn drop(&mut self) {
        let mut usage = self.quotas.usage();
        usage.connections -= 1;
        self.quotas.of(&mut usage, self.address).connections -= 1;
    }
}
