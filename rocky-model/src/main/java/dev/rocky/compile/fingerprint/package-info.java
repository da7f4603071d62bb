/** The hashes that tell whether a node has changed. */
@NullMarked
package dev.rocky.compile.fingerprint;

import org.jspecify.annotations.NullMarked;
