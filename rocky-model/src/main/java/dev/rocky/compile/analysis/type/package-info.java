/** Types, nullability, and the rules that combine them. */
@NullMarked
package dev.rocky.compile.analysis.type;

import org.jspecify.annotations.NullMarked;
