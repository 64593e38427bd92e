import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AddressRule } from '../../../src/crawl/fetch/addresses.js';

const strict = new AddressRule([]);
const passes = (rule, address, host = 'site.test') => rule.refusal(host, address) === undefined;

test.each([
  ['127.8.9.1', 'a loopback'],
  ['::1', 'a loopback'],
  ['10.0.0.1', 'a private'],
  ['172.31.255.255', 'a private'],
  ['192.168.1.1', 'a private'],
  ['169.254.1.1', 'a link-local'],
  ['fe80::1%eth0', 'a link-local'],
  ['100.64.0.1', 'a carrier-grade NAT'],
  ['0.0.0.0', 'an unspecified'],
  ['::', 'an unspecified'],
  ['224.0.0.1', 'a multicast'],
  ['ff02::1', 'a multicast'],
  ['255.255.255.255', 'a broadcast'],
  ['240.0.0.1', 'a reserved'],
  ['198.18.0.1', 'a reserved'],
  ['2001:db8::1', 'a reserved'],
  ['2001::1', 'a reserved'],
  ['4000::1', 'a reserved'],
  ['64:ff9b:1::808:808', 'a reserved'],
  ['fd00::1', 'a unique-local'],
  ['fec0::1', 'a site-local'],
  ['::ffff:7f00:1', 'a loopback'],
  ['2002:a00:1::', 'a private'],
])('%s is refused as %s address', (address, kind) => {
  expect(strict.refusal('site.test', address)).toBe(
    `site.test is at ${address}, ${kind} address, which is fetched only with --allow-host site.test`,
  );
});

test.each(['8.8.8.8', '172.32.0.1', '100.128.0.1', '2606:4700::1111', '64:ff9b::808:808'])(
  '%s is public',
  (address) => {
    expect(passes(strict, address)).toBe(true);
  },
);

test('an IPv6 form of an IPv4 address is judged as that address', () => {
  fc.assert(
    fc.property(fc.constantFrom(0, 8, 10, 100, 127, 169, 172, 192, 230, 250), fc.ipV4(), (first, any) => {
      const address = any.replace(/^\d+/, first);
      const hex = Buffer.from(address.split('.').map(Number)).toString('hex').replace(/.{4}/, '$&:');
      for (const form of [`::ffff:${address}`, `::${address}`, `64:ff9b::${hex}`, `2002:${hex}::1`])
        expect(passes(strict, form)).toBe(passes(strict, address));
    }),
  );
});

test('a name is allowed exactly, however it is spelled', () => {
  const rule = new AddressRule([' Staging.Test. ', 'münchen.test']);
  for (const host of ['staging.test', 'STAGING.test.', 'xn--mnchen-3ya.test'])
    expect(passes(rule, '10.0.0.1', host)).toBe(true);
  for (const host of ['a.staging.test', 'staging.test.other.test']) expect(passes(rule, '10.0.0.1', host)).toBe(false);
});

test('addresses and ranges allow what lies in them, and no more', () => {
  const rule = new AddressRule(['127.0.0.1', '[::1]', '10.1.0.0/16', 'fd00::/8', '::ffff:192.168.0.1']);
  for (const address of ['127.0.0.1', '::ffff:127.0.0.1', '0:0:0:0:0:0:0:1', '10.1.9.9', 'fd12::1', '192.168.0.1'])
    expect(passes(rule, address)).toBe(true);
  for (const address of ['127.0.0.2', '10.2.0.1', 'fc00::1', '64:ff9b::7f00:1', '::127.0.0.1', 'nonsense'])
    expect(passes(rule, address)).toBe(false);
});

test.each([
  ['https://me:secret@site.test/', /^--allow-host: give the host alone, such as staging.example.com, and not a URL.$/],
  ['localhost:8080', /Give localhost alone/],
  ['[::1]:80', /Give \[::1\] alone/],
  ['10.0.0.0/33', /from 0 to 32/],
  ['10.0.0.0/', /from 0 to 32/],
  ['*.site.test', /not a whole host name/],
  ['site.test/path', /not a whole host name/],
  ['10.1', /not a whole host name/],
  ['', /not a whole host name/],
])('"%s" is no value for --allow-host', (value, fix) => {
  expect(() => new AddressRule([value])).toThrow(fix);
});

test('any value is taken or refused as a problem', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.ipV6(), fc.ipV4Extended(), fc.domain()), (value) => {
      expect(() => strict.refusal(value, value)).not.toThrow();
      try {
        new AddressRule([value]);
      } catch (error) {
        expect(error.code).toBe('invalid_request');
      }
    }),
  );
});
