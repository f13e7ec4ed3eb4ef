import { execFileSync } from 'node:child_process';
import { type Browser, chromium } from 'playwright-core';

/** Debian's Chromium, or the one that CHROMIUM names. The flags keep it off the network. */
export function startBrowser(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const disabledFeatures = ['background-networking', 'component-update', 'sync', 'quic', 'gpu'];
  return chromium.launch({ executablePath, args: disabledFeatures.map((feature) => `--disable-${feature}`) });
}
