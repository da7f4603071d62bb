/** Finds out on a real account whether a deploy would work there, and proves the plugin on it. */
@NullMarked
package dev.rocky.doctor;

import org.jspecify.annotations.NullMarked;
