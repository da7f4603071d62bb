/** What analysis has found out about a model or a function. */
@NullMarked
package dev.rocky.compile.analysis.result;

import org.jspecify.annotations.NullMarked;
