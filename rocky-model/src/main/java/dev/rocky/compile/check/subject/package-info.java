/** What a check is given to look at. */
@NullMarked
package dev.rocky.compile.check.subject;

import org.jspecify.annotations.NullMarked;
