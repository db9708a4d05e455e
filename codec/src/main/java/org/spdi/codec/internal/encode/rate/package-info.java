/** Rate control: the search for the quantizer step at which a file fills a byte budget. */
package org.spdi.codec.internal.encode.rate;
