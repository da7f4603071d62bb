package dev.rocky.project.seed;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the dates and times in a seed. */
final class Times {
  private static final Pattern ISO =
      Pattern.compile(
          "\\d{4}-\\d\\d-\\d\\d(?:[T ]\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,6})?)?(?:Z|[-+]\\d\\d(?::\\d\\d)?)?)?");
  private static final Pattern WITH_ANY_ZONE =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?) ?(Z|UTC|GMT|[-+]\\d\\d(?::?\\d\\d)?|[A-Za-z]+/[\\w/+-]+)?)?");
  private static final Pattern ZONE_AFTER_TIME =
      Pattern.compile("(?i)\\d:\\d\\d[\\d:.]*+\\s*+(?:[AP]M\\b)?+\\s*+(?!BC$|AD$|\\d{4}$)\\S");

  private Times() {}

  /** Whether this is a time in the one form from which a column's type is inferred. */
  static boolean isIso(String value) {
    return ISO.matcher(value).matches() && inUtc(value).isPresent();
  }

  /** Whether a time of day is followed by a zone that {@link #inUtc} cannot apply. */
  static boolean hasUnreadZone(String value) {
    return ZONE_AFTER_TIME.matcher(value).find() && inUtc(value).isEmpty();
  }

  /** As every warehouse reads it. A time with an offset or a region becomes the time in UTC. */
  static Optional<String> inUtc(String value) {
    Matcher parts = WITH_ANY_ZONE.matcher(value);
    if (!parts.matches()) {
      return Optional.empty();
    }
    try {
      LocalDateTime time =
          LocalDateTime.parse(parts.group(1) + "T" + Objects.toString(parts.group(2), "00:00"));
      List<ZoneOffset> offsets =
          ZoneId.of(Objects.toString(parts.group(3), "Z")).getRules().getValidOffsets(time);
      // When a region's clocks change, a local time happens twice or never.
      return offsets.size() == 1
          ? Optional.of(
              DateTimeFormatter.ISO_LOCAL_DATE_TIME
                  .format(time.minusSeconds(offsets.get(0).getTotalSeconds()))
                  .replace('T', ' '))
          : Optional.empty();
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }
}
