/** What a compile is asked to do. */
@NullMarked
package dev.rocky.compile.request;

import org.jspecify.annotations.NullMarked;
