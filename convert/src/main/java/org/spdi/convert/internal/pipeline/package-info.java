/** The conversion of one file in memory: page selection, adaptation to the format, encoding. */
package org.spdi.convert.internal.pipeline;
