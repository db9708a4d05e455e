/** {@code spdi dictionary}, and its figures. */
package org.spdi.cli.dictionary;
