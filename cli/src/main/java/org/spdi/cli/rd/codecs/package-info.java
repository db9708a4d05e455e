/** The codecs that a sweep runs. */
package org.spdi.cli.rd.codecs;
