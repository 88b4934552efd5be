//! When the daily or weekly cup is due. It has no clock and no memory: all that it goes by is in the league.

use std::fmt;
use std::str::FromStr;

use botliga_games::text::quoted;
use jiff::civil::{Date, Time, Weekday};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

const DAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// A time that comes again, as in `daily 18:00` or `fri 18:00 Europe/Berlin`, or else `never`.
#[derive(Clone, Debug)]
pub struct Schedule(Option<Repeating>);

#[derive(Clone, Debug)]
struct Repeating {
    /// `None` is every day.
    day: Option<Weekday>,
    time: Time,
    zone: TimeZone,
}

/// What the schedule needs to know of a league.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Past {
    /// When the league first had the two entries that a cup needs.
    pub ready_at: Option<Timestamp>,
    pub last_cup_started_at: Option<Timestamp>,
}

impl Schedule {
    /// The time of a cup that should have started by `now`. One cup makes up for all that were missed.
    pub(crate) fn owed_by(&self, now: Timestamp, past: Past) -> Option<Timestamp> {
        let ready_at = past.ready_at?;
        let since = past.last_cup_started_at.map_or(ready_at, |last| last.max(ready_at));
        self.next_after(since).filter(|owed_at| *owed_at <= now)
    }

    pub(crate) fn next_after(&self, moment: Timestamp) -> Option<Timestamp> {
        let Repeating { day, time, zone } = self.0.as_ref()?;
        let dates = zone.to_datetime(moment).date().series(1.day()).take(8);
        // A time that the clocks skip falls an hour later, and one that they repeat counts once.
        dates
            .filter(|date| day.is_none_or(|day| date.weekday() == day))
            .filter_map(|date| zone.to_timestamp(date.to_datetime(*time)).ok())
            .find(|start| *start > moment)
    }
}

impl FromStr for Schedule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (day, time, zone) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [word] if word.eq_ignore_ascii_case("never") => return Ok(Self(None)),
            [day, time] => (day, time, TimeZone::system()),
            [day, time, zone] => (day, time, read_zone(zone)?),
            _ => {
                return Err(
                    "write a day and a time, as in \"fri 18:00\" or \"daily 18:00\", or never"
                        .to_owned(),
                );
            }
        };
        Ok(Self(Some(Repeating { day: read_day(day)?, time: read_time(time)?, zone })))
    }
}

fn read_day(word: &str) -> Result<Option<Weekday>, String> {
    let start = word.trim_end_matches(',').to_lowercase();
    if start == "daily" {
        return Ok(None);
    }
    let mut days = DAYS.iter().zip(Weekday::Monday.cycle_forward());
    let found = days.find(|(name, _)| start.len() >= 3 && name.starts_with(&start));
    found
        .map(|(_, day)| Some(day))
        .ok_or_else(|| format!("{} is not a day, mon to sun, or daily", quoted(word)))
}

fn read_time(word: &str) -> Result<Time, String> {
    Time::strptime("%H:%M", word)
        .map_err(|_| format!("{} is not a time from 00:00 to 23:59", quoted(word)))
}

fn read_zone(word: &str) -> Result<TimeZone, String> {
    TimeZone::get(word)
        .map_err(|_| format!("{} is not a time zone, such as UTC or Europe/Berlin", quoted(word)))
}

/// What a date without a time means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DayPart {
    /// The midnight with which that day begins.
    Start,
    /// The midnight with which it ends.
    End,
}

/// Reads `2027-03-05`, `2027-03-05 18:00` or `2027-03-05 18:00 Europe/Berlin` as Unix seconds.
pub fn read_time_and_date(text: &str, without_time: DayPart) -> Result<i64, String> {
    let wrong =
        || format!("{} is not a date such as 2027-03-05 or \"2027-03-05 18:00\"", quoted(text));
    let (date, time, zone) = match text.split_whitespace().collect::<Vec<_>>()[..] {
        [date] => (date, None, TimeZone::system()),
        [date, time] => (date, Some(read_time(time)?), TimeZone::system()),
        [date, time, zone] => (date, Some(read_time(time)?), read_zone(zone)?),
        _ => return Err(wrong()),
    };
    let mut date =
        Date::strptime("%Y-%m-%d", date).ok().filter(|it| it.year() >= 1970).ok_or_else(wrong)?;
    if time.is_none() && without_time == DayPart::End {
        date = date.tomorrow().map_err(|_| wrong())?;
    }
    let moment = zone.to_timestamp(date.to_datetime(time.unwrap_or_default()));
    moment.map(Timestamp::as_second).map_err(|_| wrong())
}

/// Unix seconds in this computer's time zone, as in `2027-03-05 18:00 CET`.
pub fn time_and_date(unix_s: i64) -> String {
    let moment = Timestamp::from_second(unix_s).unwrap_or_default().to_zoned(TimeZone::system());
    moment.strftime("%Y-%m-%d %H:%M %Z").to_string()
}

impl fmt::Display for Schedule {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Some(Repeating { day, time, zone }) = &self.0 else {
            return write!(out, "only when the organiser starts one");
        };
        let zone = zone.iana_name().unwrap_or(match zone.is_unknown() {
            true => "UTC, as this computer's time zone is unknown; name one in --cup-at",
            false => "local time",
        });
        let day = day.map_or("day".to_owned(), |day| format!("{day:?}"));
        write!(out, "each {day} at {} {zone}", time.strftime("%H:%M"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(text: &str) -> Timestamp {
        format!("{text}Z").parse().unwrap()
    }

    fn fridays() -> Schedule {
        "fri 18:00 UTC".parse().unwrap()
    }

    /// The cups that a server starts while it is up from one time to another.
    fn serve(schedule: &Schedule, past: &mut Past, from: &str, until: &str) -> Vec<Timestamp> {
        let minutes = at(from).series(1.minute());
        let mut started = Vec::new();
        for now in minutes.take_while(|now| *now < at(until)) {
            if schedule.owed_by(now, *past).is_some() {
                past.last_cup_started_at = Some(now);
                started.push(now);
            }
        }
        started
    }

    /// 1 March 2027 is a Monday.
    fn ready() -> Past {
        Past { ready_at: Some(at("2027-03-01T09:00")), ..Past::default() }
    }

    #[test]
    fn a_cup_starts_once_each_week() {
        let started = serve(&fridays(), &mut ready(), "2027-03-01T09:00", "2027-03-21T00:00");
        assert_eq!(started, ["2027-03-05T18:00", "2027-03-12T18:00", "2027-03-19T18:00"].map(at));
    }

    #[test]
    fn a_daily_cup_starts_once_each_day() {
        let daily: Schedule = "Daily 18:00 UTC".parse().unwrap();
        let started = serve(&daily, &mut ready(), "2027-03-01T09:00", "2027-03-03T09:00");
        assert_eq!(started, ["2027-03-01T18:00", "2027-03-02T18:00"].map(at));
        assert_eq!(daily.to_string(), "each day at 18:00 UTC");
    }

    #[test]
    fn a_date_is_read_with_its_zone_and_a_whole_day_lasts_until_midnight() {
        let read = |text| read_time_and_date(text, DayPart::End);
        assert_eq!(read(" 2027-03-05  18:00 utc"), Ok(at("2027-03-05T18:00").as_second()));
        assert_eq!(read("2027-03-05"), read_time_and_date("2027-03-06", DayPart::Start));
        for text in ["", "friday", "5/3/2027", "27-03-05", "2027-02-30", "9999-12-31"] {
            assert!(read(text).unwrap_err().contains("is not a date"), "{text}");
        }
    }

    #[test]
    fn a_restart_or_a_clock_set_back_repeats_no_cup() {
        let mut past = ready();
        assert_eq!(serve(&fridays(), &mut past, "2027-03-05T17:00", "2027-03-05T18:01").len(), 1);
        assert_eq!(serve(&fridays(), &mut past, "2027-03-05T17:00", "2027-03-12T18:00"), []);
    }

    #[test]
    fn one_cup_makes_up_for_the_weeks_in_which_the_server_was_down() {
        let started = serve(&fridays(), &mut ready(), "2027-03-23T08:00", "2027-03-27T00:00");
        assert_eq!(started, ["2027-03-23T08:00", "2027-03-26T18:00"].map(at));
    }

    #[test]
    fn a_cup_that_the_organiser_starts_early_does_not_replace_the_weekly_one() {
        let mut past = Past { last_cup_started_at: Some(at("2027-03-05T17:00")), ..ready() };
        let started = serve(&fridays(), &mut past, "2027-03-05T17:00", "2027-03-06T00:00");
        assert_eq!(started, [at("2027-03-05T18:00")]);
    }

    #[test]
    fn a_league_that_fills_after_the_time_waits_for_the_next() {
        let mut past = Past::default();
        assert_eq!(serve(&fridays(), &mut past, "2027-03-05T00:00", "2027-03-06T00:00"), []);
        past.ready_at = Some(at("2027-03-06T00:00"));
        let started = serve(&fridays(), &mut past, "2027-03-06T00:00", "2027-03-13T00:00");
        assert_eq!(started, [at("2027-03-12T18:00")]);
    }

    #[test]
    fn never_starts_no_cup() {
        let never = "Never".parse().unwrap();
        assert_eq!(serve(&never, &mut ready(), "2027-03-01T09:00", "2027-03-15T00:00"), []);
    }

    #[test]
    fn an_hour_that_the_clocks_skip_or_repeat_has_one_cup() {
        let zone = TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap();
        let time = Time::constant(2, 30, 0, 0);
        let schedule = Schedule(Some(Repeating { day: Some(Weekday::Sunday), time, zone }));
        let mut past = Past { last_cup_started_at: Some(at("2027-03-22T00:00")), ..ready() };
        let spring = serve(&schedule, &mut past, "2027-03-22T00:00", "2027-04-05T00:00");
        assert_eq!(spring, ["2027-03-28T01:30", "2027-04-04T00:30"].map(at));
        past.last_cup_started_at = Some(at("2027-10-25T00:00"));
        let autumn = serve(&schedule, &mut past, "2027-10-25T00:00", "2027-11-08T00:00");
        assert_eq!(autumn, ["2027-10-31T00:30", "2027-11-07T01:30"].map(at));
    }

    #[test]
    fn a_schedule_is_read_as_people_write_it_and_a_mistake_is_named() {
        for text in ["fri 9:05 UTC", " Friday,  09:05 utc"] {
            assert_eq!(text.parse::<Schedule>().unwrap().to_string(), "each Friday at 09:05 UTC");
        }
        for (text, complaint) in [
            ("", "write a day and a time"),
            ("s 18:00", "is not a day"),
            ("fri 6pm", "is not a time"),
            ("fri 24:00", "is not a time"),
            ("fri 18:00 Moon/Base", "is not a time zone"),
        ] {
            assert!(text.parse::<Schedule>().unwrap_err().contains(complaint), "{text}");
        }
    }
}
