package dev.weir.policy;

import dev.weir.config.QuotaConfig.Window;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;

/** One hour, day or month of the calendar, in milliseconds since 1970. */
record Period(long start, long end) {
  static Period around(long millis, Window unit, ZoneId zone) {
    ZonedDateTime time = Instant.ofEpochMilli(millis).atZone(zone);
    if (unit == Window.HOUR) {
      // By the offset, so that the hour which daylight time repeats is two periods.
      Instant start = time.toOffsetDateTime().truncatedTo(ChronoUnit.HOURS).toInstant();
      return new Period(start.toEpochMilli(), start.plus(1, ChronoUnit.HOURS).toEpochMilli());
    }
    LocalDate first =
        unit == Window.DAY ? time.toLocalDate() : time.toLocalDate().withDayOfMonth(1);
    LocalDate next = unit == Window.DAY ? first.plusDays(1) : first.plusMonths(1);
    return new Period(startOf(first, zone), startOf(next, zone));
  }

  private static long startOf(LocalDate day, ZoneId zone) {
    return day.atStartOfDay(zone).toInstant().toEpochMilli();
  }

  boolean contains(long millis) {
    return millis >= start && millis < end;
  }
}
