package dev.rocky.engines;

import dev.rocky.warehouse.session.Drivers;

/** Something that runs a warehouse's SQL on this machine. */
public interface Engine {
  /** The keys of an adapter that reaches it. */
  String adapterKeys();

  default Drivers drivers() {
    return Drivers.CLASS_PATH;
  }
}
