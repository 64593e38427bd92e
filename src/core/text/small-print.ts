const WORDS = `
  delivery deliveries shipping shipped ships dispatch dispatched courier postage returns returned refund refunds
  refunded warranty guarantee liability liable disclaimer terms conditions policy privacy statutory orders checkout
  payment payments invoice vat taxes cancel cancellation exchanges unused undamaged packaging receipt copyright
  trademark trademarks affiliate commission unsubscribe newsletter cookies
  lieferung lieferzeit versand versandkosten rückgabe rücksendung widerruf widerrufsrecht erstattung gewährleistung
  garantie haftung agb datenschutz bestellung bestellungen zahlung rechnung mwst werktage werktagen
  livraison livraisons expédition retours remboursement remboursé rétractation responsabilité confidentialité commande
  commandes paiement facture tva ouvrés
  envío envíos entrega devolución devoluciones reembolso desistimiento privacidad pedido pedidos factura iva hábiles
  spedizione spedizioni consegna reso resi rimborso recesso garanzia pagamento fattura lavorativi
  frete devolução devoluções encomenda encomendas privacidade úteis
  verzending verzendkosten levering bezorging retourneren terugbetaling bestelling betaling btw werkdagen voorwaarden
  dostawa dostawy wysyłka wysyłki zwrot zwroty zwrotu reklamacja gwarancja zamówienie zamówienia płatność regulamin
  leverans frakt fraktfritt retur returer ångerrätt återbetalning beställning betalning köpvillkor vardagar
  fragt returret returnering bestilling angrerett hverdage virkedager toimitus palautus takuu tilaus
  doprava doručení vrácení záruka objednávka objednávky platba reklamace
  kargo teslimat iade garanti sipariş ödeme fatura
  доставка доставки возврат возврата гарантия гарантии заказ заказа оплата оплаты
  配送 运费 发货 退货 退款 保修 订单 付款 送料 発送 返品 返金 保証 注文 배송 반품 환불`;

/** Words of shipping terms, returns and legal notices. A few of them are in any text, so only many say something. */
export const SMALL_PRINT = WORDS.trim().split(/\s+/);

/** How the heading of a box about a firm or an author starts. */
export const ABOUT = /^(?:about|über|à propos|sobre|acerca|chi siamo|over ons|om|o nas|о нас|关于)(?!\p{LC})/iu;
